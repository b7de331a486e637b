"""Checks a library of which only its headers are known."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from tflite_forge.target import ARCHES, Target
from tflite_forge.verify.symbols.binary import Binary
from tflite_forge.verify.symbols.findings import Report
from tflite_forge.verify.symbols.headers import read_declarations
from tflite_forge.verify.symbols.library import Promises, check_exports, check_headers

_TARGETS = {
    (target.platform, arch): target
    for os, arches in ARCHES.items()
    for arch in arches
    for simulator in {False, os == "ios"}
    for target in [Target(name=os, os=os, arch=arch, simulator=simulator, api=21)]
}


def read_headers(folder: Path) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*.h")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def check_against_headers(
    report: Report,
    binaries: Mapping[str, Binary],
    headers: Mapping[str, bytes],
    framework: str = "",
) -> None:
    for file, binary in binaries.items():
        target = next(
            (t for key, t in _TARGETS.items() if key == (binary.platform, binary.arch)), None
        )
        if not headers or target is None:
            why = "its platform is unknown" if headers else "no --headers were given"
            report.notes.append(f"The exports of {file} were not checked, because {why}.")
            continue
        declarations = read_declarations(headers, target.triple, framework)
        check_headers(report, framework and f"{framework}/", declarations)
        check_exports(report, file, binary.exports, Promises(declarations, knows_all_classes=False))


def check_no_overlap(report: Report, binaries: Mapping[str, Binary]) -> None:
    """Static libraries for one platform end up in one program."""
    owners = defaultdict(list)
    for file, binary in binaries.items():
        for name in binary.definitions or ():
            owners[binary.platform, binary.arch, name].append(file)
    for (*_, name), (first, *others) in owners.items():
        for other in others:
            report.add(other, "duplicate-symbol", name, f"defines {name}, and so does {first}")
