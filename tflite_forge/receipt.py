"""receipt.json: what `build` left in dist/<target>/, and what it was made from."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from tflite_forge.errors import ForgeError, InputError
from tflite_forge.files import sha256_of
from tflite_forge.opset import OpSet
from tflite_forge.target import Component, Target

RECEIPT_NAME = "receipt.json"
FileKind = Literal["library", "import-library", "map", "header", "jar", "sources", "licence"]


class BuiltFile(msgspec.Struct, frozen=True, kw_only=True):
    # Relative to the receipt's folder, and inside it.
    path: Annotated[str, msgspec.Meta(pattern=r"^(?!/|(.*/)?\.\.(/|$)).+\Z")]
    kind: FileKind
    component: Component
    size: int
    sha256: str


class BuiltFrom(msgspec.Struct, frozen=True, kw_only=True):
    path: str
    sha256: str


class Receipt(msgspec.Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    target: Target
    components: tuple[Component, ...]
    toolchain: str
    versions: dict[str, str]  # of tflite-forge, and of each tool and source used
    xnnpack: bool
    ops: OpSet
    app_ops: tuple[str, ...] = ()  # custom ops that the app registers itself
    models: tuple[BuiltFrom, ...]
    files: tuple[BuiltFile, ...]
    op_fingerprint: str  # of the chosen kernels; equal for targets that run the same models
    fingerprint: str  # of every input to the build


class BuiltTarget(msgspec.Struct, frozen=True):
    folder: Path
    receipt: Receipt

    def library(self, component: Component) -> Path:
        return self.folder / "lib" / self.receipt.target.library_name(component)

    def files(self, component: Component, kind: FileKind) -> dict[str, bytes]:
        """By their path below the first folder, such as include/."""
        return {
            file.path.partition("/")[2]: (self.folder / file.path).read_bytes()
            for file in self.receipt.files
            if (file.component, file.kind) == (component, kind)
        }

    def changed_files(self) -> list[Path]:
        """The files that are gone, or differ from what was built."""
        recorded = {self.folder / file.path: file.sha256 for file in self.receipt.files}
        return [
            path
            for path, sha256 in recorded.items()
            if not path.is_file() or sha256_of(path) != sha256
        ]

    def require_unchanged(self) -> None:
        if changed := self.changed_files():
            listing = "".join(f"  {path}\n" for path in changed)
            raise ForgeError(
                f"These files do not match {self.folder / RECEIPT_NAME}:\n{listing}"
                "They were changed or removed after the build. Run `build` again."
            )


def read_built_target(folder: Path) -> BuiltTarget:
    path = folder / RECEIPT_NAME
    try:
        return BuiltTarget(folder, msgspec.json.decode(path.read_bytes(), type=Receipt))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(
            f"{path}: not a receipt that this version can read ({error}). "
            "Move its folder away and run `build` again."
        ) from error


def built_targets(out: Path) -> list[BuiltTarget]:
    """Every target that `build` left in the output folder."""
    receipts = sorted(out.glob(f"[!.]*/{RECEIPT_NAME}"))
    if not receipts:
        raise InputError(f"{out}: nothing has been built here. Run `build` first, or pass --out.")
    return [read_built_target(path.parent) for path in receipts]
