"""Reads one architecture of an Apple library or object."""

import lief

from tflite_forge.verify.symbols.binary import CORRUPT, Binary

_MACHINES = {"ARM64": "aarch64", "X86_64": "x86_64", "ARM": "armv7", "X86": "x86"}
_Command = lief.MachO.LoadCommand.TYPE
# From mach-o/nlist.h.
_DEBUG, _HIDDEN, _SECTION, _EXTERNAL = 0xE0, 0x10, 0x0E, 0x01
_WEAK_REFERENCE, _WEAK_DEFINITION, _LOOK_ANYWHERE = 0x40, 0x80, 0xFE


def _size_claimed(binary: lief.MachO.Binary) -> int:
    ends = [each.file_offset + each.file_size for each in binary.segments]
    if table := binary.symbol_command:
        ends.append(table.strings_offset + table.strings_size)
    return int(max([binary.header.sizeof_cmds, *ends]))


def read_macho(data: bytes) -> Binary:
    parsed = lief.MachO.parse(data, lief.MachO.ParserConfig.quick)
    binary = parsed.at(0) if parsed else None
    if not binary or _size_claimed(binary) > len(data):
        raise ValueError(CORRUPT)
    exports, definitions, imports = set(), set(), []
    for symbol in binary.symbols:
        kind, details, name = symbol.raw_type, symbol.description, str(symbol.name)
        if kind & _DEBUG or not kind & _EXTERNAL:
            continue
        name = name.removeprefix("_")
        if kind & _SECTION:
            exports.update([] if kind & _HIDDEN else [name])
            definitions.update([] if details & _WEAK_DEFINITION else [name])
        elif details >> 8 == _LOOK_ANYWHERE and not details & _WEAK_REFERENCE:
            imports.append(name)
    machine = getattr(binary.header.cpu_type, "name", "unknown")
    is_object = binary.header.file_type == lief.MachO.Header.FILE_TYPE.OBJECT
    return Binary(
        platform=_platform(binary, machine),
        arch=_MACHINES.get(machine, machine.lower()),
        exports=frozenset(exports),
        needed=tuple(each.name for each in binary.libraries if each.command == _Command.LOAD_DYLIB),
        imports=dict.fromkeys(imports),
        definitions=frozenset(definitions) if is_object else None,
    )


def _platform(binary: lief.MachO.Binary, machine: str) -> str:
    if binary.build_version:
        name: str = getattr(binary.build_version.platform, "name", "unknown")
        return name.lower().replace("_", "-")
    # Before simulators had a platform of their own, the processor told them apart.
    if binary.has(_Command.VERSION_MIN_IPHONEOS):
        return "ios-simulator" if machine.startswith("X86") else "ios"
    return "macos"
