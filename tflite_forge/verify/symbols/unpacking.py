"""Reads other people's archives. A ValueError has the rest of a sentence that starts "It is"."""

import io
import tarfile
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from tflite_forge.models.recognise import describe_stray_file

MAX_UNPACKED_BYTES = 2 << 30
MAX_ENTRIES = 100_000
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError)


def unzip(data: bytes) -> dict[str, bytes]:
    if not data.startswith(b"PK"):
        raise ValueError(describe_stray_file(data[:64]) or "not a zip archive.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            _require_safe((entry.filename, entry.file_size) for entry in entries)
            return {entry.filename: archive.read(entry) for entry in entries}
    except _DAMAGE as error:
        raise ValueError(f"a damaged archive ({error}). Build or download it again.") from error


def untar(path: Path) -> dict[str, bytes]:
    try:
        with tarfile.open(path, "r:gz") as archive:
            _require_safe((entry.name, entry.size) for entry in archive)
            streams = ((e.name, archive.extractfile(e)) for e in archive if e.isfile())
            return {name: stream.read() for name, stream in streams if stream}
    except _DAMAGE as error:
        raise ValueError(f"a damaged archive ({error}). Build or download it again.") from error


def _require_safe(entries: Iterable[tuple[str, int]]) -> None:
    total = 0
    for count, (name, size) in enumerate(entries, 1):
        total += size
        if count > MAX_ENTRIES or total > MAX_UNPACKED_BYTES:
            raise ValueError(f"over the limit of {MAX_ENTRIES:,} entries or 2 GiB unpacked.")
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise ValueError(f"unsafe: the entry {name!r} leads out of the archive.")
