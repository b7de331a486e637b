"""Checks frameworks and xcframeworks."""

import plistlib
from collections.abc import Collection
from pathlib import Path
from xml.parsers.expat import ExpatError

import msgspec

from tflite_forge.verify.symbols.binary import Binary
from tflite_forge.verify.symbols.findings import Report
from tflite_forge.verify.symbols.library import check_loadable
from tflite_forge.verify.symbols.loose import check_against_headers, read_headers

_ARCHES = {"arm64": "aarch64", "arm64e": "aarch64", "i386": "x86", "armv7s": "armv7"}


class Slice(msgspec.Struct, rename="pascal"):
    library_identifier: str
    library_path: str
    supported_architectures: list[str]
    supported_platform: str
    supported_platform_variant: str = ""
    headers_path: str = "Headers"

    @property
    def platform(self) -> str:
        if self.supported_platform_variant == "simulator":
            return f"{self.supported_platform}-simulator"
        return self.supported_platform_variant or self.supported_platform


def check_framework(
    report: Report, folder: Path, platform: str | None = None, arches: Collection[str] = ()
) -> dict[str, Binary]:
    content = next((path for path in [folder / "Versions/A"] if path.is_dir()), folder)
    library = content / folder.stem
    if not library.is_file():
        report.checked.append(str(folder))
        report.add(str(folder), "bad-package", folder.stem, f"has no binary named {folder.stem}")
        return {}
    data = library.read_bytes()
    binaries = check_loadable(report, str(library), data, platform=platform, arches=arches)
    check_against_headers(report, binaries, read_headers(content / "Headers"), folder.stem)
    return binaries


def check_xcframework(report: Report, folder: Path) -> dict[str, Binary]:
    listing = folder / "Info.plist"
    report.checked.append(str(listing))
    try:
        content = plistlib.loads(listing.read_bytes())
        slices = msgspec.convert(content["AvailableLibraries"], list[Slice])
    except OSError, ValueError, KeyError, TypeError, ExpatError, msgspec.ValidationError:
        report.add(str(listing), "unreadable", "", "is missing, or does not list the libraries")
        return {}
    binaries: dict[str, Binary] = {}
    for each in slices:
        path = folder / each.library_identifier / each.library_path
        arches = {_ARCHES.get(name, name) for name in each.supported_architectures}
        headers = path.parent / each.headers_path
        inside = all(part.resolve().is_relative_to(folder.resolve()) for part in (path, headers))
        if not (inside and path.exists()):
            message = f"lists {each.library_identifier}/{each.library_path}, which is not in it"
            report.add(str(listing), "bad-package", each.library_identifier, message)
        elif path.is_dir():
            binaries |= check_framework(report, path, each.platform, arches)
        else:
            data = path.read_bytes()
            found = check_loadable(report, str(path), data, platform=each.platform, arches=arches)
            check_against_headers(report, found, read_headers(headers))
            binaries |= found
    return binaries
