"""Where in a large .tar.xz each source's files are. `scripts.pin_sources` writes the tables."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import msgspec

from tflite_forge import bundled_data
from tflite_forge.fetch.pins import source_pins

FILE_NAME = "source_blocks.json"


class Block(NamedTuple):
    """An xz block, which can be decompressed without those before it."""

    offset: int  # in the .xz
    size: int  # only as far as the last wanted file
    tar_offset: int


class Span(NamedTuple):
    """The bytes of a file from `start` up to `stop`."""

    start: int
    stop: int


class BlockTable(msgspec.Struct, frozen=True, kw_only=True):
    archive: str  # its SHA-256
    content: str
    header: str  # the start of the .xz, in hexadecimal; a decoder needs it before any block
    blocks: tuple[Block, ...]
    spans: tuple[Span, ...]  # whole entries of the tar, headers included


@cache
def block_tables() -> dict[str, BlockTable]:
    return bundled_data.load(FILE_NAME, dict[str, BlockTable])


def table_of(name: str) -> BlockTable | None:
    """None if the source has no table, or its pin has changed since the table was written."""
    pin, table = source_pins()[name], block_tables().get(name)
    return table if table and (table.archive, table.content) == (pin.sha256, pin.content) else None


def tables_of(names: Iterable[str]) -> list[BlockTable]:
    """For sources of one archive. Empty if any of them needs the whole archive."""
    tables = [table_of(name) for name in names]
    return [table for table in tables if table] if all(tables) else []


def blocks_of(tables: Iterable[BlockTable]) -> list[Block]:
    """Each block once, as far as any of the sources needs it."""
    in_order = sorted(block for table in tables for block in table.blocks)
    return list({block.offset: block for block in in_order}.values())


def joined(spans: Iterable[Span], gap: int = 0) -> list[Span]:
    """In order, with those made one that overlap or are at most `gap` bytes apart."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].stop + gap:
            result[-1] = Span(result[-1].start, max(result[-1].stop, span.stop))
        else:
            result.append(span)
    return result


def by_archive(names: Iterable[str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for name in sorted(set(names)):
        groups.setdefault(source_pins()[name].archive, []).append(name)
    return list(groups.values())


def download_size(names: Iterable[str]) -> int:
    """The bytes that fetching these sources together takes from Debian's archives and wheels."""
    return sum(map(_size_from_one_archive, by_archive(names)))


def _size_from_one_archive(names: Sequence[str]) -> int:
    if tables := tables_of(names):
        return sum(block.size for block in blocks_of(tables))
    return source_pins()[names[0]].size
