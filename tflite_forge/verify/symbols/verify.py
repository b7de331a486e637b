"""The entry points: our own output folder, or anybody's files."""

from collections.abc import Sequence
from pathlib import Path

from tflite_forge.errors import ForgeError, InputError
from tflite_forge.receipt import BuiltTarget, built_targets
from tflite_forge.verify.symbols.aar import Aar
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
from tflite_forge.verify.symbols.loose import read_headers
from tflite_forge.verify.symbols.paths import SUFFIXES, PathChecker, open_aar
from tflite_forge.verify.symbols.unpacking import unzip

MERGED_FOLDER = "merged"


def verify_output_folder(out: Path) -> Report:
    report = Report()
    for built in built_targets(out):
        check_built_target(report, built)
    # The merged AAR is used instead of the others, so it is a set of its own.
    for folder in (out / "aar", out / "aar" / MERGED_FOLDER):
        paths = sorted(folder.glob("*.aar"))
        check_own_aars(report, [a for p in paths for a in open_aar(report, str(p), p.read_bytes())])
    for path in sorted([*out.glob("unity/*/"), *out.glob("xcframework/*.xcframework")]):
        packaged = verify_paths([path], None)
        packaged.notes = []  # Their libraries were held to their headers above.
        report.extend(packaged)
    return _sorted(report)


def verify_paths(paths: Sequence[Path], header_folder: Path | None) -> Report:
    headers = read_headers(header_folder) if header_folder else {}
    if header_folder and not headers:
        raise InputError(
            f"--headers {header_folder}: no .h file is under it. Give the include folder."
        )
    checker = PathChecker(Report(), headers)
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the path.")
        checker.add(path)
    checker.finish()
    if not checker.report.checked:
        raise InputError(f"{paths[0]} holds no {', '.join(SUFFIXES)}. Check the path.")
    return _sorted(checker.report)


def require_no_findings(report: Report) -> None:
    if report.findings:
        listing = "".join(f"\n  {each.file} {each.message}" for each in sorted(report.findings))
        raise ForgeError(f"Nothing was packaged, because verification failed:{listing}")


def check_own_aars(report: Report, aars: Sequence[Aar]) -> None:
    """A delegate that was built alone is meant for somebody else's core, and that core's API."""
    own = Report()
    check_aars(own, aars, {})
    has_api = any(
        each.name == "org/tensorflow/lite/Delegate" for aar in aars for each in aar.classes
    )
    own.findings = [
        finding
        for finding in own.findings
        if has_api
        or not (finding.kind == "bad-class" and "from tensorflow-lite-api," in finding.message)
    ]
    report.extend(own)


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
        if library.is_file():
            binaries = check_loadable(
                report,
                str(library),
                library.read_bytes(),
                platform=target.platform,
                arches=[target.arch],
                api=target.api,
            )
            for file, binary in binaries.items():
                check_exports(report, file, binary.exports, Promises(declarations, methods))


def _sorted(report: Report) -> Report:
    report.findings = sorted(set(report.findings))
    report.notes = sorted(set(report.notes))
    return report
