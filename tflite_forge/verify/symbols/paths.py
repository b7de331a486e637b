"""Checks anybody's files: libraries, bundles, packages, and folders or archives that hold them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tflite_forge.files import create
from tflite_forge.verify.symbols.aar import Aar, read_aar
from tflite_forge.verify.symbols.aar_set import check_aars
from tflite_forge.verify.symbols.apple_bundles import check_framework, check_xcframework
from tflite_forge.verify.symbols.binary import Binary
from tflite_forge.verify.symbols.findings import Report
from tflite_forge.verify.symbols.library import check_loadable
from tflite_forge.verify.symbols.loose import check_against_headers, check_no_overlap
from tflite_forge.verify.symbols.unity import check_unity_package, is_unity_package
from tflite_forge.verify.symbols.unpacking import untar, unzip

SUFFIXES = (".so", ".dll", ".dylib", ".a", ".aar", ".framework", ".xcframework")
_CONTAINERS = (".tgz", ".tar.gz", ".whl", ".zip")


@dataclass
class PathChecker:
    """What is given together is checked as the set that one app would use."""

    report: Report
    headers: Mapping[str, bytes] = field(default_factory=dict)
    _aars: list[Aar] = field(default_factory=list)
    _binaries: dict[str, Binary] = field(default_factory=dict)
    _seen: set[Path] = field(default_factory=set)

    def add(self, path: Path) -> None:
        if path.resolve() in self._seen:
            return
        self._seen.add(path.resolve())
        if path.is_dir():
            self._add_folder(path)
        elif path.name.lower().endswith(_CONTAINERS):
            self._add_container(path)
        elif (data := path.read_bytes()).startswith(b"PK") or path.suffix.lower() == ".aar":
            self._aars += open_aar(self.report, str(path), data)
        else:
            binaries = check_loadable(self.report, str(path), data)
            check_against_headers(self.report, binaries, self.headers)
            self._binaries |= binaries

    def finish(self) -> None:
        check_aars(self.report, self._aars, self.headers)
        check_no_overlap(self.report, self._binaries)

    def _add_folder(self, folder: Path) -> None:
        if folder.suffix == ".xcframework":
            self._binaries |= check_xcframework(self.report, folder)
        elif folder.suffix == ".framework":
            self._binaries |= check_framework(self.report, folder)
        elif is_unity_package(folder):
            known = len(self.report.libraries)
            own = PathChecker(self.report, self.headers)
            own._add_children(folder)
            own.finish()
            check_unity_package(self.report, folder, self.report.libraries[known:])
        else:
            self._add_children(folder)

    def _add_children(self, folder: Path) -> None:
        for path in sorted(folder.iterdir()):
            if path.exists() and (path.is_dir() or path.suffix.lower() in SUFFIXES):
                self.add(path)

    def _add_container(self, path: Path) -> None:
        try:
            entries = untar(path) if path.name.lower().endswith("gz") else unzip(path.read_bytes())
        except ValueError as error:
            self.report.checked.append(str(path))
            self.report.add(str(path), "unreadable", "", f"is {error}")
            return
        inner = PathChecker(Report(), self.headers)
        with TemporaryDirectory(prefix="tflite-forge-") as scratch:
            for name, content in entries.items():
                create(Path(scratch, name), content)
            inner.add(Path(scratch))
            inner.finish()
        inside, outside = (msgspec.json.encode(each)[1:-1] for each in (f"{scratch}/", f"{path}!"))
        renamed = msgspec.json.encode(inner.report).replace(inside, outside)
        self.report.extend(msgspec.json.decode(renamed, type=Report))


def open_aar(report: Report, file: str, data: bytes) -> list[Aar]:
    try:
        return [read_aar(file, data)]
    except ValueError as error:
        report.checked.append(file)
        report.add(file, "unreadable", "", f"is {error}")
        return []
