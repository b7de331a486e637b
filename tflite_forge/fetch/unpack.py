"""Writes the files that sources keep into their folders."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from tflite_forge.fetch.content import content_hash, kept_path
from tflite_forge.fetch.download import OriginError
from tflite_forge.fetch.entries import Entries, is_damage
from tflite_forge.fetch.pins import SourcePin
from tflite_forge.files import create

# Bazel would take these for packages of our workspace, so they get this suffix.
_BAZEL_FILES = {"BUILD", "BUILD.bazel"}
UPSTREAM_SUFFIX = ".upstream"


def unpack(entries: Entries, pins: Mapping[str, SourcePin], folder: Path) -> dict[str, str]:
    """Fills `folder`/NAME for each source, and returns the content hash that each came to."""
    hashes: dict[str, dict[str, str]] = {name: {} for name in pins}
    try:
        for entry, file in entries:
            paths = {name: path for name, pin in pins.items() if (path := kept_path(pin, entry))}
            data = file.read() if paths else b""
            for name, path in paths.items():
                _write(folder / name, path, data)
                hashes[name][path] = hashlib.sha256(data).hexdigest()
    except Exception as error:
        if is_damage(error):
            raise OriginError("the archive is damaged, or is another file") from error
        raise
    return {name: content_hash(found) for name, found in hashes.items()}


def unpacked_files(folder: Path) -> Iterator[tuple[str, Path]]:
    """The files of a source's folder, each with the path that it had in its archive."""
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        is_renamed = file.suffix == UPSTREAM_SUFFIX and file.stem in _BAZEL_FILES
        yield (file.with_suffix("") if is_renamed else file).relative_to(folder).as_posix(), file


def _write(folder: Path, path: str, data: bytes) -> None:
    pure = PurePosixPath(path)
    if pure.is_absolute() or ".." in pure.parts:
        raise OriginError(f"the entry {path!r} leads out of its folder")
    try:
        create(folder / (path + UPSTREAM_SUFFIX if pure.name in _BAZEL_FILES else path), data)
    except (FileExistsError, IsADirectoryError, NotADirectoryError) as error:
        raise OriginError(f"the entry {path!r} makes one name a file and a folder") from error
