"""Reads a .tar.xz once, and finds the blocks that hold each source's files."""

import hashlib
import lzma
import tarfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from pathlib import Path

from tflite_forge import process
from tflite_forge.fetch.block_tables import Block, BlockTable, Span, joined
from tflite_forge.fetch.content import content_hash, kept_path
from tflite_forge.fetch.entries import as_file
from tflite_forge.fetch.pins import SourcePin

_HEADER_SIZE = 12
_STEP = 1 << 15  # how closely a block is cut after its last wanted file
_GAP = 1 << 19  # unwanted entries that are read through, to keep the table short


def survey(archive: Path, pins: Mapping[str, SourcePin]) -> dict[str, BlockTable]:
    """Each table has the content that was found, whatever its pin says."""
    tar_bytes = _Decompressed(archive)
    hashes: dict[str, dict[str, str]] = {name: {} for name in pins}
    spans: dict[str, list[Span]] = {name: [] for name in pins}
    with tarfile.open(fileobj=tar_bytes.file, mode="r|") as tar:
        for entry in tar:
            paths = {n: path for n, pin in pins.items() if (path := kept_path(pin, entry.name))}
            if paths and entry.isfile() and (file := tar.extractfile(entry)):
                sha256 = hashlib.sha256(file.read()).hexdigest()
                for name, path in paths.items():
                    hashes[name][path] = sha256
                    spans[name].append(Span(entry.offset, tar.offset))
    return {
        name: BlockTable(
            archive=pin.sha256,
            content=content_hash(hashes[name]),
            header=tar_bytes.header.hex(),
            blocks=tar_bytes.blocks_with(near := joined(spans[name], _GAP)),
            spans=tuple(near),
        )
        for name, pin in pins.items()
    }


class _Decompressed:
    """The tar, for reading in order. Notes how much of each block gave how much of the tar."""

    def __init__(self, archive: Path) -> None:
        with archive.open("rb") as file:
            self.header = file.read(_HEADER_SIZE)
        self._cuts: list[Block] = []
        self._reached: list[int] = []  # for each cut, the offset in the tar that it gets to
        self.file = as_file(self._decompress(archive))

    def blocks_with(self, spans: list[Span]) -> tuple[Block, ...]:
        longest: dict[int, Block] = {}
        for span in spans:
            first = bisect_right(self._reached, span.start)
            last = bisect_left(self._reached, span.stop)
            longest |= {cut.offset: cut for cut in self._cuts[first : last + 1]}
        return tuple(longest.values())

    def _decompress(self, archive: Path) -> Iterator[bytes]:
        with archive.open("rb") as file:
            for block in _whole_blocks(archive):
                decoder = lzma.LZMADecompressor(lzma.FORMAT_XZ)
                decoder.decompress(self.header)
                file.seek(block.offset)
                reached = block.tar_offset
                for done in range(0, block.size, _STEP):
                    size = min(done + _STEP, block.size)
                    if chunk := decoder.decompress(file.read(size - done)):
                        reached += len(chunk)
                        self._cuts.append(block._replace(size=size))
                        self._reached.append(reached)
                        yield chunk


def _whole_blocks(archive: Path) -> list[Block]:
    listing = process.run(["xz", "--robot", "--list", "--verbose", archive]).stdout
    rows = (line.split("\t") for line in listing.splitlines() if line.startswith("block\t"))
    return [Block(offset=int(row[4]), size=int(row[6]), tar_offset=int(row[5])) for row in rows]
