"""Opens AARs."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

from tflite_forge.verify.symbols.java_class import JavaClass, read_classes
from tflite_forge.verify.symbols.unpacking import unzip

_MIN_SDK = "{http://schemas.android.com/apk/res/android}minSdkVersion"


@dataclass(frozen=True)
class Aar:
    file: str
    namespace: str
    min_sdk: int
    classes: tuple[JavaClass, ...]
    headers: dict[str, bytes]
    libraries: dict[str, dict[str, bytes]]  # by ABI, then by file name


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
