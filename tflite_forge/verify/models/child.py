"""One run of the runner."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from tflite_forge.errors import ForgeError
from tflite_forge.verify.models.runtime import Runtime
from tflite_forge.verify.models.wire import Call, Results, decode_results, encode_calls

TIMEOUT_SECONDS = 1800
_NOISE = (
    "INFO:",
    "wine: created",
    "wine: configuration",
    "Initialized TensorFlow",
    "Created TensorFlow",
    "Replacing ",
    "linker: Warning",
    "WARNING: linker",
)


def run_calls(
    runtime: Runtime,
    core: Path,
    model: Path,
    calls: Sequence[Call],
    *,
    delegates: Sequence[Path] = (),
    threads: int = 1,
    repeats: int = 1,
    environment: Mapping[str, str] | None = None,
) -> Results:
    """Runs in a new folder, because a training model writes its checkpoints there."""
    with tempfile.TemporaryDirectory(prefix="tflite-forge-") as scratch:
        folder = Path(scratch)
        (folder / "steps").write_bytes(encode_calls(calls))

        # Plain names, which every system's command line can carry.
        def linked(name: str, path: Path) -> str:
            (folder / name).symlink_to(path.absolute())
            return f"./{name}"

        places = {path.parent: None for path in (core, *delegates)}
        names = {place: linked(f"lib{number}", place) for number, place in enumerate(places)}
        first, *others = (f"{names[path.parent]}/{path.name}" for path in (core, *delegates))
        command = [linked(runtime.runner.name, runtime.runner), first, linked("model", model)]
        command += ["steps", "results", str(threads), str(repeats), *others]
        if runtime.device:
            with runtime.device.running(folder, command, "results") as through_adb:
                _run(through_adb, folder, os.environ)
        else:
            # Nothing inherited, so that LD_LIBRARY_PATH cannot put other libraries in.
            _run(
                [*runtime.launcher, *command],
                folder,
                {**runtime.environment, **(environment or {})},
            )
        return decode_results((folder / "results").read_bytes(), len(calls))


def _run(command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]) -> None:
    # A file, because wine leaves a server behind that would hold a pipe open.
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            status = subprocess.call(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise ForgeError(f"it was still running after {TIMEOUT_SECONDS} seconds") from None
        if status:
            log.seek(0)
            lines = [
                line for line in log.read().splitlines() if line and not line.startswith(_NOISE)
            ]
            if status < 0:
                lines.append(f"It crashed: {signal.strsignal(-status)}.")
            raise ForgeError("\n".join(lines[-40:]) or f"It exited with {status}.")
