"""The facts about an ELF shared library that the checks need."""

from dataclasses import dataclass

import lief

from tflite_forge.models.recognise import describe_stray_file

_MACHINES = {"AARCH64": "aarch64", "X86_64": "x86_64", "ARM": "armv7", "I386": "x86"}


@dataclass(frozen=True)
class Segment:
    start: int
    end: int
    alignment: int


@dataclass(frozen=True)
class Elf:
    arch: str
    is_android: bool
    android_api: int | None
    needed: tuple[str, ...]
    exports: frozenset[str]
    imports: dict[str, str | None]  # those that must resolve, each with its version
    loads: tuple[Segment, ...]
    relro: Segment | None


def version_of(symbol: lief.ELF.Symbol) -> str | None:
    version = symbol.symbol_version and symbol.symbol_version.symbol_version_auxiliary
    return str(version.name) if version else None


def read_elf(data: bytes) -> Elf:
    """Raises ValueError, with the rest of a sentence that starts "It is"."""
    if not data.startswith(b"\x7fELF"):
        raise ValueError(describe_stray_file(data[:64]) or "not an ELF library or an AAR.")
    lief.logging.disable()
    config = lief.ELF.ParserConfig()
    config.parse_relocations = config.parse_symtab_symbols = config.parse_overlay = False
    binary = lief.ELF.parse(data, config)
    if not binary or any(s.file_offset + s.physical_size > len(data) for s in binary.segments):
        raise ValueError("cut short or corrupt. Build or download it again.")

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
        if symbol.binding == lief.ELF.Symbol.BINDING.LOCAL or version == name:
            continue
        if symbol.shndx:
            exports.add(name)
        elif symbol.binding != lief.ELF.Symbol.BINDING.WEAK:
            imports[name] = version
    needed = tuple(map(str, binary.libraries))
    levels = [note.sdk_version for note in binary.notes if isinstance(note, lief.ELF.AndroidIdent)]
    machine = getattr(binary.header.machine_type, "name", "unknown")
    return Elf(
        arch=_MACHINES.get(machine, machine.lower()),
        is_android=bool(levels) or "libc.so" in needed,
        android_api=levels[0] if levels else None,
        needed=needed,
        exports=frozenset(exports),
        imports=imports,
        loads=tuple(loads),
        relro=next(iter(segments(lief.ELF.Segment.TYPE.GNU_RELRO)), None),
    )
