"""Reads Windows DLLs."""

import lief

from tflite_forge.verify.symbols.binary import CORRUPT, Binary

_MACHINES = {"AMD64": "x86_64", "ARM64": "aarch64", "I386": "x86"}


def read_pe(data: bytes) -> Binary:
    binary = lief.PE.parse(data)
    if not binary or any(each.offset + each.size > len(data) for each in binary.sections):
        raise ValueError(CORRUPT)
    table = binary.get_export()
    machine = getattr(binary.header.machine, "name", "unknown")
    return Binary(
        platform="windows",
        arch=_MACHINES.get(machine, machine.lower()),
        exports=frozenset(str(each.name) for each in (table.entries if table else ()) if each.name),
        needed=tuple(str(each.name) for each in binary.imports),
    )
