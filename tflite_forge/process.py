"""The one way to run another program to its end."""

import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from tflite_forge.errors import ForgeError


def quoted(command: Sequence[str | Path]) -> str:
    return shlex.join(map(str, command))


def run(
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
    check: bool = True,
) -> subprocess.CompletedProcess[str]:
    try:
        result = subprocess.run(
            command, cwd=cwd, env=env, input=stdin, capture_output=True, errors="replace"
        )
    except FileNotFoundError as error:
        raise ForgeError(f"{command[0]} was not found. Run the `doctor` command.") from error
    if check and result.returncode:
        output = (result.stderr or result.stdout).strip()[-4000:]
        raise ForgeError(f"{quoted(command)}\nexited with {result.returncode}:\n{output}")
    return result
