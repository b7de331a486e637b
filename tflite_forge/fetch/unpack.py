"""Unpacks the wanted regular files of an archive."""

import io
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from tflite_forge.errors import ForgeError
from tflite_forge.fetch.pins import SourcePin

# Bazel would take these for packages of our workspace, so they get this suffix.
_BAZEL_FILES = {"BUILD", "BUILD.bazel"}
UPSTREAM_SUFFIX = ".upstream"


def unpack(pin: SourcePin, archive: Path, folder: Path) -> None:
    folder.mkdir()
    wanted = pin.keep + pin.notices
    read = {".whl": _zip_files, ".deb": _deb_files}.get(Path(pin.file_name).suffix, _tar_files)
    for name, content in read(archive):
        relative = name.split("/", pin.strip)[-1]
        if not relative.startswith(wanted):
            continue
        if relative.startswith("/") or ".." in PurePosixPath(relative).parts:
            raise ForgeError(f"{pin.file_name}: the entry {name!r} leads out of its folder.")
        path = folder / relative
        if path.name in _BAZEL_FILES:
            path = path.with_name(path.name + UPSTREAM_SUFFIX)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as stream:
            shutil.copyfileobj(content, stream)


def _zip_files(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(archive) as opened:
        for entry in opened.infolist():
            if not entry.is_dir():
                with opened.open(entry) as content:
                    yield entry.filename, content


def _deb_files(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    import arpy

    with arpy.Archive(str(archive)) as opened:
        data = io.BytesIO(opened.open(b"data.tar.xz").read())
    with tarfile.open(fileobj=data) as tar:
        yield from _files_in(tar)


def _tar_files(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(archive) as tar:
        yield from _files_in(tar)


def _files_in(tar: tarfile.TarFile) -> Iterator[tuple[str, IO[bytes]]]:
    for entry in tar:
        if entry.isfile() and (content := tar.extractfile(entry)):
            yield entry.name, content
