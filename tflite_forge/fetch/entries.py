"""Reads the regular files of an archive, in order."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, cast

import arpy

from tflite_forge.fetch.block_tables import BlockTable, Span, blocks_of, joined

Entries = Iterator[tuple[str, IO[bytes]]]
_DAMAGE = (
    EOFError,
    arpy.ArchiveAccessError,
    arpy.ArchiveFormatError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)
_STEP = 1 << 15


def is_damage(error: Exception) -> bool:
    """Whether a bad archive raised it. gzip and bz2 raise OSError, but unlike a disk no errno."""
    return isinstance(error, _DAMAGE) or (isinstance(error, OSError) and error.errno is None)


def entries_of(archive: Path) -> Entries:
    return {".whl": _zip_entries, ".deb": _deb_entries}.get(archive.suffix, _tar_entries)(archive)


def entries_in_blocks(archive: Path, tables: Sequence[BlockTable]) -> Entries:
    """Reads nothing of a .tar.xz but the tables' blocks."""
    spans = joined(span for table in tables for span in table.spans)
    # Spans are whole entries, so one after another they make a tar again.
    wanted = as_file(_within(spans, _decompressed(archive, tables)))
    with tarfile.open(fileobj=wanted, mode="r|") as tar:
        yield from _entries_in(tar)


def as_file(chunks: Iterator[bytes]) -> IO[bytes]:
    return cast(IO[bytes], _Chunks(chunks))


class _Chunks:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._unread = memoryview(b"")

    def read(self, size: int) -> bytes:
        parts = []
        while size and (unread := self._unread or memoryview(next(self._chunks, b""))):
            parts.append(unread[:size])
            self._unread = unread[size:]
            size -= len(parts[-1])
        return b"".join(parts)


def _decompressed(archive: Path, tables: Sequence[BlockTable]) -> Iterator[tuple[int, bytes]]:
    """Pieces of the tar, each with its offset."""
    with archive.open("rb") as file:
        for block in blocks_of(tables):
            decoder = lzma.LZMADecompressor(lzma.FORMAT_XZ)
            decoder.decompress(bytes.fromhex(tables[0].header))
            file.seek(block.offset)
            offset = block.tar_offset
            for done in range(0, block.size, _STEP):
                piece = decoder.decompress(file.read(min(_STEP, block.size - done)))
                yield offset, piece
                offset += len(piece)


def _within(spans: Sequence[Span], pieces: Iterable[tuple[int, bytes]]) -> Iterator[bytes]:
    for offset, piece in pieces:
        for span in spans:
            if span.start < offset + len(piece) and span.stop > offset:
                yield piece[max(span.start - offset, 0) : span.stop - offset]


def _zip_entries(archive: Path) -> Entries:
    with zipfile.ZipFile(archive) as opened:
        for entry in opened.infolist():
            if not entry.is_dir():
                with opened.open(entry) as content:
                    yield entry.filename, content


def _deb_entries(archive: Path) -> Entries:
    with archive.open("rb") as file:
        for member in arpy.Archive(fileobj=file):
            if member.header.name.startswith(b"data.tar"):
                with tarfile.open(fileobj=io.BytesIO(member.read())) as tar:
                    yield from _entries_in(tar)


def _tar_entries(archive: Path) -> Entries:
    with tarfile.open(archive) as tar:
        yield from _entries_in(tar)


def _entries_in(tar: tarfile.TarFile) -> Entries:
    for entry in tar:
        if entry.isfile() and (content := tar.extractfile(entry)):
            yield entry.name, content
