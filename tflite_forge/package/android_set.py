"""The Android targets in an output folder, once they are known to belong together."""

from dataclasses import dataclass
from pathlib import Path

from tflite_forge.errors import ForgeError, InputError
from tflite_forge.receipt import BuiltTarget, FileKind, built_targets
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
        """By their path below the first folder, such as include/."""
        return {
            file.path.partition("/")[2]: (self.first.folder / file.path).read_bytes()
            for file in self.first.receipt.files
            if (file.component, file.kind) == (component, kind)
        }


def android_set(out: Path) -> AndroidSet:
    found = [built for built in built_targets(out) if built.receipt.target.os == "android"]
    if not found:
        raise InputError(f"{out} has no Android target. Run `build --platform android` first.")
    by_abi: dict[str, BuiltTarget] = {}
    for built in found:
        built.require_unchanged()
        other = by_abi.setdefault(ANDROID_ABIS[built.receipt.target.arch], built)
        if other is not built:
            raise InputError(f"{other.folder} and {built.folder} have one ABI. Use separate --out.")
        if _abilities(built) != _abilities(found[0]):
            platforms = " ".join(f"--platform {each.folder.name}" for each in found)
            raise ForgeError(
                f"{found[0].folder} and {built.folder} were built for different ops or components, "
                f"so an app would work on one ABI only. Build them together ({platforms}), "
                "or run `clean` and build the ones you want."
            )
    return AndroidSet(by_abi)


def _abilities(built: BuiltTarget) -> object:
    receipt = built.receipt
    return (
        receipt.components,
        receipt.op_fingerprint,
        {file.path: file.sha256 for file in receipt.files if file.kind == "header"},
    )
