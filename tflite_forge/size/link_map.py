"""Reads lld's link maps, which differ for each format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tflite_forge.target import BinaryFormat

_INPUT_SECTIONS = {
    "elf": re.compile(r"(?m)^ *([0-9a-f]+) +[0-9a-f]+ +([0-9a-f]+) +\d+ {9}(\S.*?):\("),
    "pe": re.compile(r"(?m)^([0-9a-f]+) ([0-9a-f]+) +\d+ {9}(\S.*?):\("),
}
_MACHO_FILE = re.compile(r"(?m)^\[ *(\d+)\] (.*)")
_MACHO_SYMBOL = re.compile(r"(?m)^0x(\w+)\t0x(\w+)\t\[ *(\d+)\]")


@dataclass(frozen=True)
class Piece:
    address: int
    size: int
    object: str


def pieces(text: str, kind: BinaryFormat) -> Iterator[Piece]:
    if kind == "macho":
        files = dict(_MACHO_FILE.findall(text))
        rows = [(at, size, files[number]) for at, size, number in _MACHO_SYMBOL.findall(text)]
    else:
        rows = _INPUT_SECTIONS[kind].findall(text)
    return (Piece(int(at, 16), int(size, 16), name) for at, size, name in rows)
