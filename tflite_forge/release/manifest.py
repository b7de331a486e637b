"""release.json: what a release holds, without any path of the machine that made it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec

from tflite_forge import data_types
from tflite_forge.errors import InputError
from tflite_forge.formats import RELEASE_FOLDER
from tflite_forge.opset import OpSet
from tflite_forge.receipt import BuiltTarget
from tflite_forge.target import Component
from tflite_forge.verify.models.verify import Outcome
from tflite_forge.verify.symbols.reader import read_binaries

MANIFEST_NAME = "release.json"


class Library(msgspec.Struct, frozen=True, kw_only=True):
    target: str
    component: Component
    size: int
    exports: list[str]


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    version: str
    ops: list[str]
    libraries: list[Library]
    runs: dict[str, list[str]]  # by target, what became of each model
    previous: Manifest | None = None  # what the notes compare with


def make_manifest(
    version: str,
    targets: Sequence[BuiltTarget],
    outcomes: Sequence[Outcome],
    previous: Manifest | None,
) -> Manifest:
    # Making one version again must give the same notes.
    if previous and previous.version == version:
        previous = previous.previous
    return Manifest(
        version=version,
        ops=_op_names(targets[0].receipt.ops),
        libraries=[_library(built, each) for built in targets for each in built.receipt.components],
        runs={
            name: [f"{each.status}: {each.detail}" for each in outcomes if each.target == name]
            for name in (built.receipt.target.name for built in targets)
        },
        previous=previous and msgspec.structs.replace(previous, previous=None),
    )


def read_manifest(path: Path) -> Manifest:
    """`path` is the file, its folder, or the output folder above that."""
    places = (path, path / MANIFEST_NAME, path / RELEASE_FOLDER / MANIFEST_NAME)
    if not (found := next(filter(Path.is_file, places), None)):
        raise InputError(f"{path} has no {MANIFEST_NAME}. Give what `release` wrote.")
    try:
        return msgspec.json.decode(found.read_text("utf-8-sig"), type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(
            f"{found}: not a release that this version can read ({error}). "
            f"Give the {MANIFEST_NAME} that `release` wrote."
        ) from error


def _library(built: BuiltTarget, component: Component) -> Library:
    data = built.library(component).read_bytes()
    (binary,) = read_binaries(data)
    name = built.receipt.target.name
    return Library(target=name, component=component, size=len(data), exports=sorted(binary.exports))


def _op_names(ops: OpSet) -> list[str]:
    flex = (
        " ".join([f"Flex{op.name}", *(f"{n}={data_types.familiar_name(t)}" for n, t in types)])
        for op in ops.flex
        for types in [sorted(op.types.items())]
    )
    return sorted({*(op.name for op in ops.builtin), *(op.name for op in ops.custom), *flex})
