"""The entry points: our own output folder, or anybody's files."""

from collections.abc import Sequence
from pathlib import Path

from tflite_forge.errors import InputError
from tflite_forge.receipt import BuiltTarget, built_targets
from tflite_forge.target import ANDROID_ABIS, Target
from tflite_forge.verify.symbols.aar import Aar, read_aar, unzip
from tflite_forge.verify.symbols.aar_set import check_aars
from tflite_forge.verify.symbols.findings import Report
from tflite_forge.verify.symbols.headers import read_declarations
from tflite_forge.verify.symbols.java_class import read_classes
from tflite_forge.verify.symbols.library import (
    Promises,
    check_exports,
    check_headers,
    check_loadable,
)

MERGED_FOLDER = "merged"


def verify_output_folder(out: Path) -> Report:
    report = Report()
    for built in built_targets(out):
        check_built_target(report, built)
    # The merged AAR is used instead of the others, so it is a set of its own.
    for folder in (out / "aar", out / "aar" / MERGED_FOLDER):
        aars = [
            _open_aar(report, str(path), path.read_bytes()) for path in sorted(folder.glob("*.aar"))
        ]
        check_own_aars(report, [aar for aar in aars if aar])
    return _sorted(report)


def verify_paths(paths: Sequence[Path], header_folder: Path | None) -> Report:
    headers = _read_header_folder(header_folder) if header_folder else {}
    report = Report()
    aars = []
    for path in dict.fromkeys(file for given in paths for file in _files_at(given)):
        data = path.read_bytes()
        if data.startswith(b"PK") or path.suffix.lower() == ".aar":
            aars.append(_open_aar(report, str(path), data))
        else:
            _check_loose_library(report, str(path), data, headers)
    check_aars(report, [aar for aar in aars if aar], headers)
    return _sorted(report)


def check_own_aars(report: Report, aars: Sequence[Aar]) -> None:
    """A delegate that was built alone is meant for somebody else's core, and that core's API."""
    own = Report()
    check_aars(own, aars, {})
    has_api = any(
        each.name == "org/tensorflow/lite/Delegate" for aar in aars for each in aar.classes
    )
    report.checked += own.checked
    report.findings += [
        finding
        for finding in own.findings
        if has_api
        or not (finding.kind == "bad-class" and "from tensorflow-lite-api," in finding.message)
    ]


def check_built_target(report: Report, built: BuiltTarget) -> None:
    receipt, target = built.receipt, built.receipt.target
    changed = built.changed_files()
    for path in changed:
        report.add(str(path), "changed", "", "is missing or differs from its receipt. Build again")
    for component in receipt.components:
        own = [file for file in receipt.files if file.component == component]
        present = {f: path.read_bytes() for f in own if (path := built.folder / f.path).is_file()}
        headers = {
            f.path.removeprefix("include/"): d for f, d in present.items() if f.kind == "header"
        }
        declarations = read_declarations(headers, target.triple)
        check_headers(report, f"{built.folder}/include/", declarations)
        jars = (
            d
            for f, d in present.items()
            if f.kind == "jar" and built.folder / f.path not in changed
        )
        methods = [m for jar in jars for c in read_classes(unzip(jar)) for m in c.native_methods]
        library = built.library(component)
        if library.is_file() and (
            elf := check_loadable(
                report, str(library), library.read_bytes(), target.arch, target.api
            )
        ):
            check_exports(report, str(library), elf.exports, Promises(declarations, methods))


def _open_aar(report: Report, file: str, data: bytes) -> Aar | None:
    try:
        return read_aar(file, data)
    except ValueError as error:
        report.checked.append(file)
        report.add(file, "unreadable", "", f"is {error}")
        return None


def _check_loose_library(report: Report, file: str, data: bytes, headers: dict[str, bytes]) -> None:
    elf = check_loadable(report, file, data)
    if elf is None:
        return
    arch = next((each for each in ANDROID_ABIS if each == elf.arch), None)
    if not headers or arch is None:
        why = "its architecture is unknown" if headers else "no --headers were given"
        report.notes.append(f"The exports of {file} were not checked, because {why}.")
        return
    target = Target(name=file, os="android" if elf.is_android else "linux", arch=arch, api=21)
    declarations = read_declarations(headers, target.triple)
    check_headers(report, "", declarations)
    check_exports(report, file, elf.exports, Promises(declarations, knows_all_classes=False))


def _files_at(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    found = [
        f for f in sorted(path.rglob("*")) if f.suffix.lower() in (".so", ".aar") and f.is_file()
    ]
    if not found:
        raise InputError(f"{path}: not a file, or a folder with a .so or .aar. Check the path.")
    return found


def _read_header_folder(folder: Path) -> dict[str, bytes]:
    paths = [path for path in sorted(folder.rglob("*.h")) if path.is_file()]
    if not paths:
        raise InputError(f"--headers {folder}: no .h file is under it. Give the include folder.")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _sorted(report: Report) -> Report:
    report.findings = sorted(set(report.findings))
    return report
