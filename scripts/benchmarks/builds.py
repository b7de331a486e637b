"""Times builds from an empty cache: python -m scripts.benchmarks.builds PLATFORM...

Bazel's server is not our child, so processor time and memory are read for the whole machine.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tflite_forge.locations import RESOURCES

MODELS = RESOURCES / "tests/models"
STEPS = [
    ("flex alone, empty cache", "transformer_erf", ["--component", "flex"]),
    ("then core too", "transformer_erf", []),
    ("nothing to do", "transformer_erf", []),
    ("another model, flex alone", "lstm_dynamic", ["--component", "flex"]),
    ("then its core too", "lstm_dynamic", []),
    ("the first model again", "transformer_erf", []),
]


def busy_seconds() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


def anonymous_mib() -> int:
    found = re.search(r"AnonPages: +(\d+)", Path("/proc/meminfo").read_text())
    assert found
    return int(found[1]) // 1024


def measure(platform: str, folder: Path) -> None:
    environment = os.environ | {"TFLITE_FORGE_CACHE": str(folder / "cache")}
    forge = [sys.executable, "-m", "tflite_forge"]
    idle = anonymous_mib()
    try:
        for label, model, flags in STEPS:
            command = [
                *forge,
                "build",
                "--platform",
                platform,
                "--model",
                str(MODELS / model),
                *flags,
            ]
            started, busy, peak = time.monotonic(), busy_seconds(), 0
            with subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            ) as build:
                while build.poll() is None:
                    peak = max(peak, anonymous_mib() - idle)
                    time.sleep(0.05)
            if build.returncode:
                raise SystemExit(f"This failed: {' '.join(command)}")
            sizes = [f"{path.name} {path.stat().st_size:,}" for path in folder.glob("dist/*/lib/*")]
            print(
                f"{platform}, {label}: {time.monotonic() - started:.1f} s,",
                f"{busy_seconds() - busy:.0f} CPU-s, {peak} MiB;",
                "; ".join(sizes),
                flush=True,
            )
    finally:
        subprocess.run(
            [*forge, "clean", "--cache"], cwd=folder, env=environment, capture_output=True
        )


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            measure(name, Path(scratch))
