"""What verify-symbols reports."""

from typing import Literal

import msgspec

Kind = Literal[
    "unreadable", "changed", "missing-export", "leaked-symbol", "bad-import", "bad-dependency",
    "wrong-architecture", "bad-alignment", "bad-header", "bad-archive", "bad-class", "bad-set",
    "wrong-platform", "duplicate-symbol", "bad-package",
]  # fmt: skip


class Finding(msgspec.Struct, frozen=True, order=True):
    file: str  # an entry of an archive is written archive!entry
    kind: Kind
    subject: str  # the symbol, library or class, if there is one
    message: str


class Library(msgspec.Struct, frozen=True):
    file: str  # one architecture of several is written file[arch]
    platform: str
    arch: str
    exports: list[str]


class Report(msgspec.Struct):
    version: int = 1
    checked: list[str] = []
    notes: list[str] = []
    findings: list[Finding] = []
    libraries: list[Library] = []

    def add(self, file: str, kind: Kind, subject: str, message: str) -> None:
        self.findings.append(Finding(file, kind, subject, message))

    def extend(self, other: Report) -> None:
        self.checked += other.checked
        self.notes += other.notes
        self.findings += other.findings
        self.libraries += other.libraries
