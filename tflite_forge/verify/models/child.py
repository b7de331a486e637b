"""One run of the runner."""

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
    """Runs in an empty folder, because a training model writes its checkpoints there."""
    with tempfile.TemporaryDirectory(prefix="tflite-forge-") as scratch:
        steps, results, folder = (Path(scratch, name) for name in ("steps", "results", "work"))
        steps.write_bytes(encode_calls(calls))
        folder.mkdir()
        command = [*runtime.command, core.absolute(), model.absolute(), steps, results]
        command += [str(threads), str(repeats), *(path.absolute() for path in delegates)]
        try:
            child = subprocess.run(
                command,
                cwd=folder,
                # Nothing inherited, so that LD_LIBRARY_PATH cannot put other libraries in.
                env=environment or {},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise ForgeError(f"it was still running after {TIMEOUT_SECONDS} seconds") from None
        if child.returncode:
            lines = [
                line for line in child.stderr.splitlines() if line and not line.startswith(_NOISE)
            ]
            if child.returncode < 0:
                lines.append(f"It crashed: {signal.strsignal(-child.returncode)}.")
            raise ForgeError("\n".join(lines[-40:]))
        return decode_results(results.read_bytes(), len(calls))
