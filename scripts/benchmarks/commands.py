"""Times the commands that compile nothing: python -m scripts.benchmarks.commands MODEL OUT

OUT is an output folder with Android built. Each command runs at its usual size and a large one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tflite_forge.files import sha256_of
from tflite_forge.receipt import RECEIPT_NAME, built_targets


def seconds(*arguments: str | Path) -> float:
    def once() -> float:
        started = time.monotonic()
        command = [sys.executable, "-m", "tflite_forge", *arguments]
        subprocess.run(command, check=True, capture_output=True)
        return time.monotonic() - started

    return min(once() for _ in range(3))


def with_large_library(out: Path, copy: Path) -> Path:
    """Pads core to 100 MB with copies of itself, which compress as code does."""
    built = built_targets(shutil.copytree(out, copy))[0]
    library, receipt = built.library("core"), built.folder / RECEIPT_NAME
    before, data = sha256_of(library), library.read_bytes()
    library.write_bytes(data * (10**8 // len(data)))
    receipt.write_text(receipt.read_text().replace(before, sha256_of(library)))
    return copy


def main(model: Path, out: Path, scratch: Path) -> None:
    (many := scratch / "many").mkdir()
    for number in range(100):
        shutil.copy(model, many / f"{number}.tflite")
    os.truncate(huge := shutil.copy(model, scratch), 10**9)
    models = {"one model": model, "100 models": many, "a 1 GB model": Path(huge)}
    folders = {
        "as built": shutil.copytree(out, scratch / "usual"),
        "a 100 MB library": with_large_library(out, scratch / "large"),
    }
    for command, flag, cases in (
        ("inspect", "--model", models),
        ("render", "--model", models),
        ("verify-symbols", "--out", folders),
        ("package-aar", "--out", folders),
    ):
        cells = (f"{name} {seconds(command, flag, path):.2f} s" for name, path in cases.items())
        print(f"{command}: {'; '.join(cells)}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder))
