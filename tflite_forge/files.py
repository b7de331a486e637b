"""File operations that leave either the old content or the new, never a part."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import msgspec

from tflite_forge.errors import InputError

OUR_MARK = ".written-by-tflite-forge"


class Symlink(bytes):
    """In place of a file's content: where a symbolic link leads."""


def under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def create(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Symlink):
        path.symlink_to(content.decode())
        return
    try:
        path.write_bytes(content)
    except OSError as error:
        error.filename = str(path)  # A failed write, unlike a failed open, names no file.
        raise


def claim(folder: Path, refusal: str) -> None:
    """Marks a new or empty folder as ours, and refuses one that holds somebody else's files."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()) and not (folder / OUR_MARK).exists():
        raise InputError(f"{folder} {refusal}")
    (folder / OUR_MARK).touch()


def sha256_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def staged(destination: Path) -> Iterator[Path]:
    """Yield an unused path beside `destination`, and rename it into place on success."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    partial = destination.with_name(f".{destination.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(destination)
    finally:
        if partial.is_dir() and not partial.is_symlink():
            shutil.rmtree(partial)
        else:
            partial.unlink(missing_ok=True)


def write_if_changed(path: Path, content: bytes) -> None:
    if path.is_file() and path.read_bytes() == content:
        return
    with staged(path) as partial:
        create(partial, content)


def fingerprint_of(value: object) -> str:
    """A short, stable name for anything that can be written as JSON."""
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()[:12]
