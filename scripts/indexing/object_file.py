"""Reads which sections of an ELF64 object refer to which others.

The unoptimised objects hold millions of relocations, which general ELF libraries read too slowly.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

_SECTION = np.dtype([
    ("name", "<u4"), ("type", "<u4"), ("flags", "<u8"), ("address", "<u8"), ("offset", "<u8"),
    ("size", "<u8"), ("link", "<u4"), ("info", "<u4"), ("align", "<u8"), ("entry_size", "<u8"),
])  # fmt: skip
_SYMBOL = np.dtype([
    ("name", "<u4"), ("info", "u1"), ("other", "u1"), ("section", "<u2"), ("value_size", "V16"),
])  # fmt: skip
_RELOCATION = np.dtype([("offset", "<u8"), ("type", "<u4"), ("symbol", "<u4"), ("addend", "<i8")])
_SYMTAB, _RELA, _INIT_ARRAY, _SYMTAB_SHNDX = 2, 4, 14, 18
_LOCAL, _GLOBAL = 0, 1
_SECTION_IS_ELSEWHERE = 0xFFFF


@dataclass(frozen=True)
class ObjectFile:
    strong: dict[str, int]  # symbol to section
    weak: dict[str, int]
    constructors: list[int]
    references: dict[int, list[int | str]]  # section to sections here, and to undefined symbols


def read_object(path: Path) -> ObjectFile:
    data = path.read_bytes()
    table = int.from_bytes(data[0x28:0x30], "little")
    first = np.frombuffer(data, _SECTION, 1, table)[0]
    count = int.from_bytes(data[0x3C:0x3E], "little") or int(first["size"])
    sections = np.frombuffer(data, _SECTION, count, table)

    def content(section: np.void, item: np.dtype[np.generic]) -> np.ndarray:
        size, offset = int(section["size"]), int(section["offset"])
        return np.frombuffer(data, item, size // item.itemsize, offset)

    (symbol_table,) = sections[sections["type"] == _SYMTAB]
    symbols = content(symbol_table, _SYMBOL)
    homes = symbols["section"].astype("u4")
    for extension in sections[sections["type"] == _SYMTAB_SHNDX]:
        homes = np.where(homes == _SECTION_IS_ELSEWHERE, content(extension, np.dtype("<u4")), homes)

    names = int(sections[symbol_table["link"]]["offset"])
    strong: dict[str, int] = {}
    weak: dict[str, int] = {}
    targets: list[int | str] = []
    columns = (symbols["name"].tolist(), (symbols["info"] >> 4).tolist(), homes.tolist())
    for start, binding, home in zip(*columns, strict=True):
        if binding == _LOCAL:
            targets.append(home)
            continue
        name = data[names + start : data.index(0, names + start)].decode()
        targets.append(home or name)
        if home:
            (strong if binding == _GLOBAL else weak)[name] = home

    references = {
        int(section["info"]): [
            targets[i] for i in set(content(section, _RELOCATION)["symbol"].tolist())
        ]
        for section in sections[sections["type"] == _RELA]
    }
    constructors = np.flatnonzero(sections["type"] == _INIT_ARRAY).tolist()
    return ObjectFile(strong, weak, constructors, references)
