"""Shares a library's bytes out among ops and dependencies."""

import bisect
import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, cast

import lief

from tflite_forge.errors import ForgeError
from tflite_forge.plan.catalogue import NATIVE_SOURCE, PROTO_SOURCE, libraries, split_file
from tflite_forge.plan.flex import kernels_for
from tflite_forge.plan.index import index
from tflite_forge.receipt import BuiltTarget, Receipt
from tflite_forge.size.link_map import pieces
from tflite_forge.target import Component

Kind = Literal["op", "dependency"]
_OBJECT = re.compile(r"objects/(\w+)(?:/(.*))?\.o\)?$")
_NAMES = {NATIVE_SOURCE: "tflite-forge", PROTO_SOURCE: "tensorflow protos", "llvm": "C++ runtime"}
_REST = "linker tables and merged strings"


@dataclass(frozen=True)
class Share:
    kind: Kind
    name: str  # ops that share a file are named together
    raw: int
    compressed: int


@dataclass(frozen=True)
class Breakdown:
    target: str
    component: Component
    raw: int
    compressed: int
    shares: list[Share]  # largest first; they add up to the totals


def break_down(built: BuiltTarget, component: Component) -> Breakdown:
    built.require_unchanged()
    maps = built.files(component, "map")
    if not maps:
        raise ForgeError(f"{built.folder} has no link map. Run `build` again.")
    data = built.library(component).read_bytes()
    offset_of, ops = _file_offsets(data), _ops_by_file(built.receipt, component)
    groups: dict[tuple[Kind, str], bytearray] = defaultdict(bytearray)
    unclaimed = bytearray(b"\1" * len(data))
    for piece in pieces(gzip.decompress(*maps.values()).decode(), built.receipt.target.format):
        start, owner = offset_of(piece.address), _owner(piece.object, ops)
        # Folded functions are listed once for each name.
        if owner and piece.size and start is not None and unclaimed[start]:
            groups[owner] += data[start : start + piece.size]
            unclaimed[start : start + piece.size] = bytes(piece.size)
    for run in re.finditer(rb"\x01+", unclaimed):
        groups["dependency", _REST] += data[run.start() : run.end()]

    # Each part is compressed alone, then all are scaled to what the whole takes in an archive.
    total = len(zlib.compress(data, 9))
    alone = {owner: len(zlib.compress(content, 6)) for owner, content in groups.items()}
    shares = [
        Share(*owner, len(content), round(total * alone[owner] / sum(alone.values())))
        for owner, content in groups.items()
    ]
    shares.sort(key=lambda share: -share.raw)
    return Breakdown(built.receipt.target.name, component, len(data), total, shares)


def _file_offsets(data: bytes) -> Callable[[int], int | None]:
    """From an address to its place in the file. Zero-filled sections have none."""
    lief.logging.disable()
    binary = lief.parse(data)
    assert binary
    sections = sorted(
        (each.virtual_address, each.offset, each.size)
        for each in cast("Iterable[lief.Section]", binary.sections)
        if each.virtual_address and each.offset and not str(each.name).endswith("bss")
    )

    def offset_of(address: int) -> int | None:
        start, offset, size = sections[bisect.bisect(sections, address, key=lambda s: s[0]) - 1]
        return int(offset + address - start) if 0 <= address - start < size else None

    return offset_of


def _ops_by_file(receipt: Receipt, component: Component) -> dict[str, set[str]]:
    known = index()
    users = [(op.name, kernel.file) for op in receipt.ops.flex for kernel in kernels_for(op)]
    if component == "core":
        wanted = {op.name for op in receipt.ops.builtin} | {op.name for op in receipt.ops.custom}
        kernels = (known.builtin_ops | known.custom_ops).items()
        users = [(name, op.file) for name, op in kernels if name in wanted or not wanted]
    by_file = defaultdict(set)
    for name, number in users:
        by_file[split_file(known.files[number].path)[1]].add(name)
    return by_file


def _owner(object_path: str, ops: dict[str, set[str]]) -> tuple[Kind, str] | None:
    found = _OBJECT.search(object_path)
    if not found:
        return None
    if found[2] in ops:
        return "op", ", ".join(sorted(ops[found[2]]))
    if (library := libraries().get(found[1])) is None:
        return (
            ("op", "your own kernels")
            if found[1] == "custom"
            else ("dependency", _NAMES[NATIVE_SOURCE])
        )
    if library.source != "tensorflow":
        return "dependency", _NAMES.get(library.source, library.source)
    roles = {"kernels": "kernel helpers", "builtins": "kernel helpers", "op_defs": "op definitions"}
    return "dependency", roles.get(
        library.role or "", found[1].removeprefix("no_").partition("_")[0]
    )
