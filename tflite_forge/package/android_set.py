"""The Android targets in an output folder, once they are known to belong together."""

from dataclasses import dataclass
from pathlib import Path

from tflite_forge.errors import ForgeError
from tflite_forge.package.selection import targets_for
from tflite_forge.receipt import BuiltTarget, FileKind
from tflite_forge.target import ANDROID_ABIS, Component


@dataclass(frozen=True)
class AndroidSet:
    by_abi: dict[str, BuiltTarget]

    @property
    def first(self) -> BuiltTarget:
        """Headers and classes are the same for every ABI."""
        return next(iter(self.by_abi.values()))

    @property
    def api(self) -> int:
        return max(built.receipt.target.api or 0 for built in self.by_abi.values())

    def files(self, component: Component, kind: FileKind) -> dict[str, bytes]:
        return self.first.files(component, kind)


def android_set(out: Path) -> AndroidSet:
    first, *others = found = targets_for("aar", out)
    for built in others:
        if _headers(built) != _headers(first):
            raise ForgeError(
                f"{first.folder} and {built.folder} were built with different components or "
                "options, so an app would work on one ABI only. Build them together."
            )
    return AndroidSet({ANDROID_ABIS[built.receipt.target.arch]: built for built in found})


def _headers(built: BuiltTarget) -> dict[str, str]:
    return {file.path: file.sha256 for file in built.receipt.files if file.kind == "header"}
