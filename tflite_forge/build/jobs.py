"""How many compilers may run at once without exhausting memory."""

import os
from pathlib import Path

GIB = 1 << 30
_BYTES_PER_JOB = 3 * GIB // 2  # the largest kernel files peak near this
_BYTES_FOR_BAZEL = GIB


def job_count(asked: int | None, memory: int | None = None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    fitting = ((memory or memory_limit()) - _BYTES_FOR_BAZEL) // _BYTES_PER_JOB
    return max(1, min(asked or cores or 1, fitting))


def memory_limit(root: Path = Path("/")) -> int:
    """The least of physical memory and the limit of every control group that holds us."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    membership = root / "proc/self/cgroup"
    for line in membership.read_text().splitlines() if membership.exists() else []:
        group = Path(line.split(":", 2)[2])
        for ancestor in (group, *group.parents):
            for layout in ("./{}/memory.max", "memory/{}/memory.limit_in_bytes"):
                path = root / "sys/fs/cgroup" / layout.format(ancestor)
                if path.exists() and (value := path.read_text().strip()).isdigit():
                    limits.append(int(value))
    return min(limits)
