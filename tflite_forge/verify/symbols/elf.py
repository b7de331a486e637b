"""Reads ELF libraries and objects."""

import lief

from tflite_forge.verify.symbols.binary import CORRUPT, Binary, Segment

_MACHINES = {"AARCH64": "aarch64", "X86_64": "x86_64", "ARM": "armv7", "I386": "x86"}
_Symbol = lief.ELF.Symbol


def version_of(symbol: lief.ELF.Symbol) -> str | None:
    version = symbol.symbol_version and symbol.symbol_version.symbol_version_auxiliary
    return str(version.name) if version else None


def read_elf(data: bytes) -> Binary:
    is_object = data[16:18] == b"\1\0"
    config = lief.ELF.ParserConfig()
    config.parse_relocations = config.parse_overlay = False
    config.parse_symtab_symbols = is_object
    binary = lief.ELF.parse(data, config)
    if not binary or any(s.file_offset + s.physical_size > len(data) for s in binary.segments):
        raise ValueError(CORRUPT)
    machine = getattr(binary.header.machine_type, "name", "unknown")
    arch = _MACHINES.get(machine, machine.lower())
    if is_object:
        defined = [
            s for s in binary.symtab_symbols if s.shndx and s.binding != _Symbol.BINDING.LOCAL
        ]
        return Binary(
            platform="linux",
            arch=arch,
            exports=frozenset(
                str(s.name) for s in defined if s.visibility == _Symbol.VISIBILITY.DEFAULT
            ),
            definitions=frozenset(
                str(s.name) for s in defined if s.binding == _Symbol.BINDING.GLOBAL
            ),
        )

    def segments(kind: lief.ELF.Segment.TYPE) -> list[Segment]:
        return [
            Segment(each.virtual_address, each.virtual_address + each.virtual_size, each.alignment)
            for each in binary.segments
            if each.type == kind
        ]

    loads = segments(lief.ELF.Segment.TYPE.LOAD)
    if not loads or not segments(lief.ELF.Segment.TYPE.DYNAMIC):
        raise ValueError("an ELF file, but not a shared library.")
    exports, imports = set(), {}
    for symbol in binary.dynamic_symbols:
        name = str(symbol.name)
        version = version_of(symbol)
        if symbol.binding == _Symbol.BINDING.LOCAL or version == name:
            continue
        if symbol.shndx:
            exports.add(name)
        elif symbol.binding != _Symbol.BINDING.WEAK:
            imports[name] = version
    needed = tuple(map(str, binary.libraries))
    levels = [note.sdk_version for note in binary.notes if isinstance(note, lief.ELF.AndroidIdent)]
    return Binary(
        platform="android" if levels or "libc.so" in needed else "linux",
        arch=arch,
        android_api=levels[0] if levels else None,
        needed=needed,
        exports=frozenset(exports),
        imports=imports,
        loads=tuple(loads),
        relro=next(iter(segments(lief.ELF.Segment.TYPE.GNU_RELRO)), None),
    )
