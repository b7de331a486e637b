import pytest

from tflite_forge.build.bazel import explain
from tflite_forge.build.jobs import GIB, job_count, memory_limit


@pytest.mark.parametrize(("asked", "gib", "jobs"), [(16, 4, 2), (16, 64, 16), (4, 1, 1)])
def test_memory_caps_the_jobs(asked, gib, jobs):
    assert job_count(asked, gib * GIB) == jobs


@pytest.mark.parametrize(
    "files",
    [
        {"a/memory.max": GIB, "a/b/memory.max": "max"},
        {"memory/a/b/memory.limit_in_bytes": GIB},
        {"memory.max": GIB},
    ],
)
def test_a_control_groups_limit_counts(tmp_path, files):
    (tmp_path / "proc/self").mkdir(parents=True)
    (tmp_path / "proc/self/cgroup").write_text("0::/a/b\n")
    for name, value in files.items():
        path = tmp_path / "sys/fs/cgroup" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{value}\n")
    assert memory_limit(tmp_path) == GIB


def test_a_killed_compiler_is_explained():
    log = "ERROR: BUILD:1:1: Compiling a.cc failed: (Killed): clang-19 failed\n"
    assert "lack of memory" in explain(log)
