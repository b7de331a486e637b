"""Opens AARs."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import PurePosixPath
from xml.etree import ElementTree

from tflite_forge.models.recognise import describe_stray_file
from tflite_forge.verify.symbols.java_class import JavaClass, read_classes

MAX_UNPACKED_BYTES = 2 << 30
MAX_ENTRIES = 100_000
_MIN_SDK = "{http://schemas.android.com/apk/res/android}minSdkVersion"


@dataclass(frozen=True)
class Aar:
    file: str
    namespace: str
    min_sdk: int
    classes: tuple[JavaClass, ...]
    headers: dict[str, bytes]
    libraries: dict[str, dict[str, bytes]]  # by ABI, then by file name


def unzip(data: bytes) -> dict[str, bytes]:
    """Raises ValueError, with the rest of a sentence that starts "It is"."""
    if not data.startswith(b"PK"):
        raise ValueError(describe_stray_file(data[:64]) or "not a zip archive.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            size = sum(entry.file_size for entry in entries)
            if len(entries) > MAX_ENTRIES or size > MAX_UNPACKED_BYTES:
                raise ValueError(f"over the limit of {MAX_ENTRIES:,} entries or 2 GiB unpacked.")
            for path in (PurePosixPath(entry.filename) for entry in entries):
                if path.is_absolute() or ".." in path.parts:
                    raise ValueError(f"unsafe: the entry {str(path)!r} leads out of the archive.")
            return {entry.filename: archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"a damaged archive ({error}). Build or download it again.") from error


def read_aar(file: str, data: bytes) -> Aar:
    entries = unzip(data)
    try:
        manifest = ElementTree.fromstring(entries["AndroidManifest.xml"])
    except (KeyError, ElementTree.ParseError) as error:
        raise ValueError("not an AAR: it has no readable AndroidManifest.xml.") from error
    levels = [each.get(_MIN_SDK, "") for each in manifest.iter("uses-sdk")]
    libraries: dict[str, dict[str, bytes]] = {}
    classes: list[JavaClass] = []
    for name, content in entries.items():
        if library := re.fullmatch(r"jni/([^/]+)/([^/]+\.so)", name):
            libraries.setdefault(library[1], {})[library[2]] = content
        elif re.fullmatch(r"classes\.jar|libs/[^/]+\.jar", name):
            classes += read_classes(unzip(content))
    return Aar(
        file=file,
        namespace=manifest.get("package", ""),
        min_sdk=next((int(level) for level in levels if level.isdecimal()), 1),
        classes=tuple(classes),
        headers={
            name.removeprefix("headers/"): content
            for name, content in entries.items()
            if name.startswith("headers/") and name.endswith(".h")
        },
        libraries=libraries,
    )
