"""Reads a library of any format."""

import io
import struct
from collections import defaultdict
from collections.abc import Iterable

import arpy
import lief

from tflite_forge.models.recognise import describe_stray_file
from tflite_forge.verify.symbols.binary import CORRUPT, Binary
from tflite_forge.verify.symbols.elf import read_elf
from tflite_forge.verify.symbols.macho import read_macho
from tflite_forge.verify.symbols.pe import read_pe

_OBJECTS = {b"\x7fELF": read_elf, b"\xcf\xfa\xed\xfe": read_macho, b"\xce\xfa\xed\xfe": read_macho}
_FAT, _ARCHIVE = b"\xca\xfe\xba\xbe", b"!<arch>\n"
_MOST_SLICES = 16


def read_binaries(data: bytes) -> list[Binary]:
    """One for each architecture. A ValueError has the rest of a sentence that starts "It is"."""
    lief.logging.disable()
    if not data.startswith(_FAT):
        return _read_thin(data)
    count = int.from_bytes(data[4:8])
    if not 0 < count <= _MOST_SLICES or len(data) < 8 + 20 * count:
        raise ValueError(CORRUPT)
    places = struct.iter_unpack(">8xII4x", data[8 : 8 + 20 * count])
    return [each for start, size in places for each in _read_thin(data[start : start + size])]


def _read_thin(data: bytes) -> list[Binary]:
    if data[:4] in _OBJECTS:
        return [_OBJECTS[data[:4]](data)]
    if data.startswith(b"MZ"):
        return [read_pe(data)]
    if not data.startswith(_ARCHIVE):
        raise ValueError(describe_stray_file(data[:64]) or "not an ELF, PE or Mach-O library.")
    try:
        members = [each.read() for each in arpy.Archive(fileobj=io.BytesIO(data))]
    except (arpy.ArchiveFormatError, arpy.ArchiveAccessError) as error:
        raise ValueError(CORRUPT) from error
    if not (objects := [_OBJECTS[each[:4]](each) for each in members if each[:4] in _OBJECTS]):
        raise ValueError("an archive with no ELF or Mach-O object.")
    return _merged(objects)


def _merged(objects: Iterable[Binary]) -> list[Binary]:
    groups = defaultdict(list)
    for each in objects:
        groups[each.platform, each.arch].append(each)
    return [
        Binary(
            platform=platform,
            arch=arch,
            exports=frozenset(name for each in group for name in each.exports),
            definitions=frozenset(name for each in group for name in each.definitions or ()),
        )
        for (platform, arch), group in groups.items()
    ]
