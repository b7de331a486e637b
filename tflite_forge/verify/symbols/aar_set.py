"""Checks AARs one by one, and as the set that an app would use together."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from tflite_forge.artifacts import artifacts
from tflite_forge.target import ANDROID_ABIS, Target
from tflite_forge.verify.symbols.aar import Aar
from tflite_forge.verify.symbols.findings import Report
from tflite_forge.verify.symbols.headers import read_declarations
from tflite_forge.verify.symbols.library import (
    Promises,
    check_exports,
    check_headers,
    check_loadable,
)

_ARCHES = {abi: arch for arch, abi in ANDROID_ABIS.items()}
_PLATFORM_CLASSES = ("java/", "javax/", "android/", "dalvik/")


def check_aars(report: Report, aars: Sequence[Aar], other_headers: Mapping[str, bytes]) -> None:
    _check_distinct(report, aars)
    _check_same_abis(report, aars)
    for aar in aars:
        report.checked.append(aar.file)
        names = _artifacts_in(aar)
        allowed = _with_dependencies(names)
        # Of somebody else's AARs we know no dependencies, so any of the set may be one.
        visible = [each for each in aars if not names or _artifacts_in(each) & allowed]
        is_complete = _check_references(report, aar, visible)
        if names and aar.libraries and not any(artifacts()[name].native for name in names):
            report.add(aar.file, "bad-set", "", "is an API half, but holds native code")
        _check_libraries(report, aar, visible, aar.headers or other_headers, is_complete)


def _outer(class_name: str) -> str:
    return class_name.partition("$")[0]


def _artifacts_in(aar: Aar) -> set[str]:
    """Which of the known artifacts it is. A merged AAR is several."""
    held = {each.name for each in aar.classes}
    found = {name for name, each in artifacts().items() if held & each.java_sources.keys()}
    named = {name for name in found if re.search(rf"(^|/){name}(-\d[^/]*)?\.aar$", aar.file)}
    return named or found


def _with_dependencies(names: set[str]) -> set[str]:
    direct = {each for name in names for each in artifacts()[name].depends}
    return names | (_with_dependencies(direct) if direct else set())


def _check_distinct(report: Report, aars: Sequence[Aar]) -> None:
    holders = defaultdict(list)
    for aar in aars:
        holders["the manifest package", aar.namespace].append(aar.file)
        for each in aar.classes:
            holders["the class", each.name.replace("/", ".")].append(aar.file)
    for (what, name), (first, *others) in holders.items():
        for other in others:
            report.add(other, "bad-set", name, f"has {what} {name}, and so does {first}")


def _check_same_abis(report: Report, aars: Sequence[Aar]) -> None:
    abis = {abi for aar in aars for abi in aar.libraries}
    for aar in aars:
        names = {name for libraries in aar.libraries.values() for name in libraries}
        for abi in abis:
            for name in names - aar.libraries.get(abi, {}).keys():
                message = f"has no {name} for {abi}, so an app would fail to load it on that ABI"
                report.add(aar.file, "bad-set", abi, message)


def _check_references(report: Report, aar: Aar, visible: Sequence[Aar]) -> bool:
    defined = {each.name for other in visible for each in other.classes}
    owners = {c: name for name, each in artifacts().items() for c in each.java_sources}
    unresolved = {
        name
        for each in aar.classes
        for name in each.references - defined
        if not name.startswith(_PLATFORM_CLASSES)
    }
    allowed = _with_dependencies(_artifacts_in(aar))
    for name in unresolved:
        owner = owners.get(_outer(name))
        where = "which is in none of these AARs"
        if owner:
            is_dependency = owner in allowed or not allowed
            where = f"from {owner}, " + (
                "which must be used, and checked, with it" if is_dependency else "not a dependency"
            )
        java_name = name.replace("/", ".")
        report.add(aar.file, "bad-class", java_name, f"refers to {java_name}, {where}")
    return not unresolved


def _check_libraries(
    report: Report,
    aar: Aar,
    visible: Sequence[Aar],
    headers: Mapping[str, bytes],
    is_complete: bool,
) -> None:
    # The native methods of an API half are implemented by the library of the same component.
    components = {artifacts()[name].component for name in _artifacts_in(aar)}
    halves = [
        each
        for each in visible
        if not each.libraries
        and {artifacts()[n].component for n in _artifacts_in(each)} & components
    ]
    methods = [m for each in (aar, *halves) for c in each.classes for m in c.native_methods]
    for abi, libraries in aar.libraries.items():
        folder = f"{aar.file}!jni/{abi}/"
        if abi not in _ARCHES:
            report.add(folder, "wrong-architecture", abi, f"{abi} is not an Android ABI")
            continue
        target = Target(name=abi, os="android", arch=_ARCHES[abi], api=max(aar.min_sdk, 21))
        read = {
            name: check_loadable(
                report,
                folder + name,
                data,
                platform="android",
                arches=[target.arch],
                api=target.api,
            )
            for name, data in libraries.items()
        }
        declarations = read_declarations(headers, target.triple)
        check_headers(report, f"{aar.file}!headers/", declarations)
        if all(read.values()):
            exports = frozenset(
                name for named in read.values() for elf in named.values() for name in elf.exports
            )
            file = folder + (next(iter(read)) if len(read) == 1 else "*")
            check_exports(report, file, exports, Promises(declarations, methods, is_complete))
