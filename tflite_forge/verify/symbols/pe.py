"""Reads Windows DLLs."""

import lief

from tflite_forge.verify.symbols.binary import CORRUPT, Binary

_MACHINES = {"AMD64": "x86_64", "ARM64": "aarch64", "I386": "x86"}


def _size_claimed(binary: lief.PE.Binary) -> int:
    ends = (each.offset + each.size for each in binary.sections)
    return int(max([binary.optional_header.sizeof_headers, *ends]))


def read_pe(data: bytes) -> Binary:
    binary = lief.PE.parse(data)
    if not binary or _size_claimed(binary) > len(data):
        raise ValueError(CORRUPT)
    table = binary.get_export()
    machine = getattr(binary.header.machine, "name", "unknown")
    return Binary(
        platform="windows",
        arch=_MACHINES.get(machine, machine.lower()),
        exports=frozenset(str(each.name) for each in (table.entries if table else ()) if each.name),
        needed=tuple(str(each.name) for each in binary.imports),
    )
