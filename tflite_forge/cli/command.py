"""Makes Invoke keep our exit codes: 1 for a failure, 2 for bad input, 130 for Ctrl-C."""

import errno
import functools
import inspect
import platform
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from invoke.exceptions import Exit, ParseError
from invoke.program import Program
from invoke.tasks import Task

from tflite_forge.errors import ForgeError, InputError

_FLAG_HELP = {
    "out": "The output folder (default: dist).",
    "config": "The matrix (default: targets.yaml).",
    "json": "Print JSON.",
    "input_shape": "Such as x=1,224,224,3. Repeatable.",
    "input_dtype": "Such as x=float32. Repeatable.",
}
_ELSEWHERE = "another place with --out or TFLITE_FORGE_CACHE."
_REMEDIES: dict[int | None, str] = {
    errno.ENOSPC: f"Free some space, or choose {_ELSEWHERE}",
    errno.EROFS: f"Choose {_ELSEWHERE}",
    errno.EACCES: f"Check the permissions, or choose {_ELSEWHERE}",
}


def command(**flag_help: str) -> Callable[[Callable[..., None]], Task[Any]]:
    """A parameter whose default is an empty tuple is a flag that may be repeated."""

    def decorate(body: Callable[..., None]) -> Task[Any]:
        @functools.wraps(body)
        def guarded(*args: object, **kwargs: object) -> None:
            try:
                if platform.system() == "Windows":
                    raise ForgeError("tflite-forge does not run on Windows. Run it inside WSL 2.")
                body(*args, **kwargs)
            except ForgeError as error:
                raise Exit(f"error: {error}", code=error.exit_code) from None
            except OSError as error:
                remedy = _REMEDIES.get(error.errno, "")
                raise Exit(f"error: {error}. {remedy}".strip(), code=1) from None
            except KeyboardInterrupt:
                raise Exit("Interrupted.", code=130) from None

        flags = inspect.signature(body).parameters
        repeated = [name for name, flag in flags.items() if flag.default == ()]
        # Invoke would take the tuple for the flag's type, and split each value into letters.
        shown = [f.replace(default=None) if f.name in repeated else f for f in flags.values()]
        vars(guarded)["__signature__"] = inspect.Signature(shown)
        return Task(
            guarded,
            iterable=repeated,
            help={name: text for name, text in (_FLAG_HELP | flag_help).items() if name in flags},
            auto_shortflags=False,
        )

    return decorate


class StrictProgram(Program):
    def parse_tasks(self) -> None:
        try:
            super().parse_tasks()
        except ParseError as error:
            raise Exit(f"error: {error} See `{self.binary} --help`.", code=2) from None


def paths(texts: Sequence[str]) -> list[Path]:
    return [Path(text).expanduser() for text in texts]


def optional_path(text: str | None) -> Path | None:
    return Path(text).expanduser() if text else None


def optional_count(flag: str, text: str | None) -> int | None:
    if text is None:
        return None
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise InputError(f"{flag} {text}: give a whole number above zero.")
    return int(text)


def print_json(value: object) -> None:
    import msgspec

    print(msgspec.json.format(msgspec.json.encode(value), indent=1).decode())


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    from rich.table import Column, Table

    from tflite_forge import console

    table = Table(*(Column(name, overflow="fold") for name in header), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console.out.print(table)


def print_files(files: Sequence[Path]) -> None:
    from tflite_forge.files import sha256_of

    rows = [(str(path), f"{path.stat().st_size:,}", sha256_of(path)[:16]) for path in files]
    print_table(("File", "Bytes", "SHA-256"), rows)
