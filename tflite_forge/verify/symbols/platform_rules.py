"""Whether a platform can load a library."""

import re
from fnmatch import fnmatch
from functools import cache

import msgspec

from tflite_forge import bundled_data
from tflite_forge.verify.symbols.binary import Binary
from tflite_forge.verify.symbols.findings import Report

ANDROID_SYMBOLS_NAME = "android_symbols.json"
_PAGE = 16 * 1024
_NEWEST_GLIBC = (2, 28)
_LOWEST_ANDROID_API = 21
_APPLE_LIBRARIES = ("/usr/lib/", "/System/Library/")


class SystemLibrary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    api: int = 0
    symbols: str | None = None


@cache
def _system_libraries() -> dict[str, dict[str, SystemLibrary]]:
    return bundled_data.load("system_libraries.yaml", dict[str, dict[str, SystemLibrary]])


@cache
def android_symbols() -> dict[str, dict[str, int]]:
    """For libc, libm and libdl: the API level that added each symbol."""
    return bundled_data.load(ANDROID_SYMBOLS_NAME, dict[str, dict[str, int]])


def check_platform(report: Report, file: str, binary: Binary, android_api: int | None) -> None:
    """`android_api` is the lowest level that must load it, where that is known."""
    if binary.definitions is not None:
        return  # The app's linker resolves a static library's needs.
    if binary.platform == "windows":
        _check_windows(report, file, binary)
    elif binary.platform not in ("android", "linux"):
        _check_apple(report, file, binary)
    elif android_api or binary.platform == "android":
        level = max(android_api or binary.android_api or 0, _LOWEST_ANDROID_API)
        _check_elf(report, file, binary, level)
    else:
        _check_elf(report, file, binary, None)


def _check_windows(report: Report, file: str, dll: Binary) -> None:
    if not dll.exports:
        report.add(file, "missing-export", "", "exports nothing. Define TFL_COMPILE_LIBRARY")
    for name in dll.needed:
        if not any(fnmatch(name.lower(), each) for each in _system_libraries()["windows"]):
            report.add(file, "bad-dependency", name, f"needs {name}, which a plain Windows lacks")


def _check_apple(report: Report, file: str, binary: Binary) -> None:
    for name in binary.needed:
        if not name.startswith(_APPLE_LIBRARIES):
            report.add(file, "bad-dependency", name, f"needs {name}, which {binary.platform} lacks")
    for name in binary.imports:
        report.add(file, "bad-import", name, f"imports {name} from no library")


def _check_elf(report: Report, file: str, elf: Binary, android_api: int | None) -> None:
    system = _system_libraries()["android" if android_api else "linux"]
    platform = f"Android API {android_api}" if android_api else "a plain Linux system"
    for name in elf.needed:
        if name not in system or system[name].api > (android_api or 0):
            report.add(file, "bad-dependency", name, f"needs {name}, which {platform} lacks")
    for name, version in elf.imports.items():
        owners = [
            n for n, each in system.items() if each.symbols and re.fullmatch(each.symbols, name)
        ]
        level = 0
        for library, levels in android_symbols().items() if android_api else ():
            if name in levels:
                owners.append(library)
                level = levels[name]
        if _is_too_new(version) or level > (android_api or 0):
            problem = f"{name}{f'@{version}' if version else ''}, which is too new for {platform}"
        elif (version and not android_api) or set(owners) & set(elf.needed):
            continue
        elif owners:
            problem = f"{name} but does not link {owners[0]}"
        else:
            problem = f"{name}, which {platform} lacks"
        report.add(file, "bad-import", name, f"imports {problem}")
    if android_api and elf.arch in ("aarch64", "x86_64"):
        _check_pages(report, file, elf)


def _is_too_new(version: str | None) -> bool:
    glibc = re.match(r"GLIBC_(\d+)\.(\d+)", version or "")
    return bool(glibc and (int(glibc[1]), int(glibc[2])) > _NEWEST_GLIBC)


def _check_pages(report: Report, file: str, elf: Binary) -> None:
    remedy = "Link with -z max-page-size=16384 and -z common-page-size=16384"
    if (least := min(load.alignment for load in elf.loads)) < _PAGE:
        report.add(file, "bad-alignment", "LOAD", f"is aligned to {least}, not 16 KB. {remedy}")
    if relro := elf.relro:
        for load in (each for each in elf.loads if each.start <= relro.start < each.end):
            starts_well = relro.start % _PAGE == 0 or relro.start == load.start
            ends_well = relro.end % _PAGE == 0 or relro.end >= load.end
            if not (starts_well and ends_well):
                message = f"has a RELRO that shares a 16 KB page with writable data. {remedy}"
                report.add(file, "bad-alignment", "RELRO", message)
