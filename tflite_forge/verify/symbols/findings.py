"""What verify-symbols reports."""

from typing import Literal

import msgspec

Kind = Literal[
    "unreadable", "changed", "missing-export", "leaked-symbol", "bad-import", "bad-dependency",
    "wrong-architecture", "bad-alignment", "bad-header", "bad-archive", "bad-class", "bad-set",
]  # fmt: skip


class Finding(msgspec.Struct, frozen=True, order=True):
    file: str  # an entry of an archive is written archive!entry
    kind: Kind
    subject: str  # the symbol, library or class, if there is one
    message: str


class Report(msgspec.Struct):
    version: int = 1
    checked: list[str] = []
    notes: list[str] = []
    findings: list[Finding] = []

    def add(self, file: str, kind: Kind, subject: str, message: str) -> None:
        self.findings.append(Finding(file, kind, subject, message))
