"""A vendor's kit that is installed on this machine: an Android NDK, or an SDK of Xcode's."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Kit:
    name: str
    version: str
    path: Path

    def __str__(self) -> str:
        return f"{self.name} {self.version}"
