"""An Android phone or emulator that adb reaches. ANDROID_SERIAL chooses among several."""

import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tflite_forge import process
from tflite_forge.errors import InputError
from tflite_forge.target import ANDROID_ABIS, Target


@dataclass(frozen=True)
class Device:
    model: str
    abis: tuple[str, ...]

    def __str__(self) -> str:
        return self.model

    def runs(self, target: Target) -> bool:
        return ANDROID_ABIS[target.arch] in self.abis

    @contextmanager
    def running(self, folder: Path, command: Sequence[str], result: str) -> Iterator[list[str]]:
        """Yields what runs `command` in a copy of `folder`, then brings `result` back."""
        remote = f"/data/local/tmp/{folder.name}"
        try:
            for path in folder.iterdir():
                process.run(["adb", "push", path.resolve(), f"{remote}/{path.name}"])
            script = f"cd {remote} && chmod +x {command[0]} && {shlex.join(command)}"
            yield ["adb", "shell", script]
            process.run(["adb", "pull", f"{remote}/{result}", folder / result], check=False)
        finally:
            process.run(["adb", "shell", f"rm -r {remote}"], check=False)


def attached_device() -> Device:
    if not shutil.which("adb"):
        raise InputError("--adb: adb is not on the PATH. It is in Android's platform tools.")
    model, abis = (
        process.run(["adb", "shell", f"getprop ro.product.{name}"]).stdout.strip()
        for name in ("model", "cpu.abilist")
    )
    return Device(model, tuple(abis.split(",")))
