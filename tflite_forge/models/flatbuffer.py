"""Walks a model's flatbuffer, which may be damaged or hostile."""

import re
from collections import defaultdict
from collections.abc import Callable
from mmap import mmap
from pathlib import Path
from typing import Any

import msgspec
import tflite
from flatbuffers.number_types import Int32Flags, Uint32Flags

from tflite_forge.errors import InputError
from tflite_forge.models.custom_options import custom_attributes
from tflite_forge.models.model import (
    BlockwiseUse,
    FlexNode,
    Model,
    OperatorCode,
    Signature,
    Subgraph,
    Tensor,
)
from tflite_forge.models.quantization import Blocks, has_quant_spec, read_blocks
from tflite_forge.models.schema import schema, tensors_of_type

MAX_ITEMS = 1_000_000  # operators, tensors, buffers and so on, together
MAX_NAME_BYTES = 256
MAX_RANK = 64
# Where two fields are in their vtables. The `tflite` package has no accessor that gives them.
_BUILTIN_CODE_SLOT = 10
_EXTERNAL_BUFFER_SLOT = 24


class NoSubgraphError(ValueError):
    pass


class FlatbufferReader:
    def __init__(self, path: Path, data: mmap | bytes) -> None:
        self._path = path
        self._data = data
        self._model = tflite.Model.GetRootAs(data)
        self._items = 0
        # Tables can share their contents, so a small file could describe endless text.
        self._bytes_left = 4 * len(data) + (1 << 20)
        self._codes: list[OperatorCode] = []
        self._used: set[int] = set()
        self._flex: dict[bytes, FlexNode] = {}
        self._custom: dict[str, dict[bytes, object]] = {}
        self._builtin_types: dict[str, set[str]] = defaultdict(set)
        self._blockwise: set[BlockwiseUse] = set()
        self._flex_attributes: dict[str, set[str]] = defaultdict(set)
        self._has_external_weights = False
        self._newer: set[str] = set()

    def read(self) -> Model:
        model = self._model
        for buffer in self._each(model.Buffers, model.BuffersLength()):
            # Making the view checks that the bytes are inside the file, and reads none.
            buffer.DataAsNumpy()
            self._require_inside(buffer.Offset(), buffer.Size())
        self._codes = [
            self._code(code)
            for code in self._each(model.OperatorCodes, model.OperatorCodesLength())
        ]
        graphs = self._each(model.Subgraphs, model.SubgraphsLength())
        if not graphs:
            raise NoSubgraphError("it has no subgraph")
        self._count(sum(graph.OperatorsLength() + graph.TensorsLength() for graph in graphs))
        subgraphs = tuple(self._subgraph(index, graph) for index, graph in enumerate(graphs))
        signatures = self._each(model.SignatureDefs, model.SignatureDefsLength())
        return Model(
            path=self._path,
            size=len(self._data),
            used_codes=tuple(self._codes[index] for index in sorted(self._used)),
            unused_codes=tuple(c for i, c in enumerate(self._codes) if i not in self._used),
            builtin_types=_in_order(self._builtin_types),
            blockwise_uses=tuple(sorted(self._blockwise)),
            flex_nodes=tuple(node for _, node in sorted(self._flex.items())),
            flex_attributes=_in_order(self._flex_attributes),
            custom_attributes={name: tuple(seen.values()) for name, seen in self._custom.items()},
            signatures=tuple(self._signature(each, graphs) for each in signatures),
            subgraphs=subgraphs,
            newer_features=tuple(sorted(self._newer)),
            has_external_weights=self._has_external_weights,
        )

    def _count(self, items: int) -> None:
        self._items += items
        if self._items > len(self._data):
            raise ValueError("it lists more items than it has bytes")
        if self._items > MAX_ITEMS:
            raise InputError(
                f"{self._path}: it has over {MAX_ITEMS:,} operators, tensors and buffers, "
                "which is the limit. Split the model."
            )

    def _each(self, item: Callable[[int], Any], length: int) -> list[Any]:
        self._count(length)
        return [item(index) for index in range(length)]

    def _spend(self, content: bytes | None) -> bytes:
        self._bytes_left -= len(content or b"")
        if self._bytes_left < 0:
            raise ValueError("its names and options overlap")
        return content or b""

    def _text(self, content: bytes | None) -> str:
        return self._spend(content).decode(errors="replace")

    def _require_inside(self, offset: int, size: int) -> None:
        # An offset of 0 or 1 means that the bytes are inside the flatbuffer.
        if offset > 1 and offset + size > len(self._data):
            raise ValueError("some of its weights lie past the end of the file")

    def _code(self, code: Any) -> OperatorCode:
        # The package's accessor answers with the older field whenever this one is small.
        newer_field = code._tab.GetSlot(_BUILTIN_CODE_SLOT, 0, Int32Flags)
        number = max(newer_field, code.DeprecatedBuiltinCode())
        if number != tflite.BuiltinOperator.CUSTOM:
            return OperatorCode("builtin", schema().builtin_op(number), number, code.Version())
        name = self._text(code.CustomCode())
        is_flex = name.startswith("Flex")
        self._require_op_name(name.removeprefix("Flex"), is_flex=is_flex)
        return OperatorCode("flex" if is_flex else "custom", name, number, code.Version())

    def _require_op_name(self, name: str, *, is_flex: bool) -> None:
        allowed = r"[A-Za-z_][A-Za-z0-9_>]*" if is_flex else r"[\w.:>/ -]+"
        if len(name.encode()) > MAX_NAME_BYTES or not re.fullmatch(allowed, name):
            raise InputError(
                f"{self._path}: {name[:80]!r} is not a valid op name. "
                "The model is corrupt or has been tampered with. Convert it again."
            )

    def _subgraph(self, index: int, graph: Any) -> Subgraph:
        forms = [self._form(graph.Tensors(i)) for i in range(graph.TensorsLength())]
        names = set()
        for position in range(graph.OperatorsLength()):
            operator = graph.Operators(position)
            code = self._codes[code_index := operator.OpcodeIndex()]
            self._used.add(code_index)
            names.add(code.name)
            if code.kind == "flex":
                self._add_flex_node(code.name, self._options(operator), index)
            elif code.kind == "custom":
                options = self._options(operator)
                self._custom.setdefault(code.name, {})[options] = custom_attributes(options)
            else:
                self._add_builtin_node(code.name, operator, forms)
        return Subgraph(
            index,
            self._text(graph.Name()),
            tuple(self._tensor(graph, i) for i in self._each(graph.Inputs, graph.InputsLength())),
            tuple(self._tensor(graph, i) for i in self._each(graph.Outputs, graph.OutputsLength())),
            tuple(sorted(names)),
        )

    def _add_builtin_node(
        self, name: str, operator: Any, forms: list[tuple[str, Blocks | None]]
    ) -> None:
        if has_quant_spec(operator):
            self._newer.add(f"the option quant_spec of {name}")
        types = self._builtin_types[name]
        for index in self._tensors_of(operator):
            dtype, blocks = forms[index]
            types.add(dtype)
            if blocks:
                scale_dtype, _ = forms[blocks.scales]
                types.add(scale_dtype)
                self._blockwise.add(BlockwiseUse(name, dtype, scale_dtype, blocks.has_zero_points))

    def _tensors_of(self, operator: Any) -> set[int]:
        lists = (
            operator.InputsAsNumpy(),
            operator.OutputsAsNumpy(),
            operator.IntermediatesAsNumpy(),
        )
        # An absent list reads as 0, and an absent optional input as -1.
        data = b"".join(self._spend(each.tobytes()) for each in lists if not isinstance(each, int))
        return {index for index in memoryview(data).cast("i") if index >= 0}

    def _form(self, tensor: Any) -> tuple[str, Blocks | None]:
        """A tensor's type and blocks. Notes on the way what our runtime cannot load."""
        dtype = schema().tensor_type(tensor.Type())
        if dtype not in schema().c_types:
            self._newer.add(tensors_of_type(dtype))
        if tensor._tab.GetSlot(_EXTERNAL_BUFFER_SLOT, 0, Uint32Flags):
            self._has_external_weights = True
        quantization = tensor.Quantization()
        if not (quantization and (kind := quantization.DetailsType())):
            return dtype, None
        if kind not in schema().quantizations:
            self._newer.add(f"quantization of kind {kind}")
        blocks = read_blocks(quantization)
        if blocks and blocks.has_block_shape:
            self._newer.add("blockwise quantization with a block shape")
        return dtype, blocks

    def _options(self, operator: Any) -> bytes:
        offset, size = operator.LargeCustomOptionsOffset(), operator.LargeCustomOptionsSize()
        if offset > 1:
            self._require_inside(offset, size)
            return self._spend(self._data[offset : offset + size])
        if operator.CustomOptionsIsNone():
            return b""
        return self._spend(operator.CustomOptionsAsNumpy().tobytes())

    def _add_flex_node(self, name: str, options: bytes, subgraph: int) -> None:
        from tflite_forge.models.node_def import read_flex_node

        node, attributes = read_flex_node(name, options)
        self._require_op_name(node.op, is_flex=True)
        self._flex_attributes[node.op] |= attributes
        key = msgspec.json.encode(node)
        subgraphs = self._flex.get(key, node).subgraphs
        if subgraph not in subgraphs[-1:]:
            self._flex[key] = msgspec.structs.replace(node, subgraphs=(*subgraphs, subgraph))

    def _tensor(self, graph: Any, index: int) -> Tensor:
        if not 0 <= index < graph.TensorsLength():
            raise ValueError(f"there is no tensor {index}")
        tensor = graph.Tensors(index)
        if max(tensor.ShapeLength(), tensor.ShapeSignatureLength()) > MAX_RANK:
            raise ValueError(f"a tensor has over {MAX_RANK} dimensions")
        shape = tuple(self._each(tensor.Shape, tensor.ShapeLength()))
        dynamic = tuple(self._each(tensor.ShapeSignature, tensor.ShapeSignatureLength()))
        signature = shape if tensor.ShapeSignatureIsNone() else dynamic
        dtype = schema().tensor_type(tensor.Type())
        return Tensor(self._text(tensor.Name()), dtype, shape, signature)

    def _signature(self, signature: Any, graphs: list[Any]) -> Signature:
        graph = graphs[signature.SubgraphIndex()]

        def by_name(aliases: list[Any]) -> dict[str, Tensor]:
            return {self._text(a.Name()): self._tensor(graph, a.TensorIndex()) for a in aliases}

        return Signature(
            self._text(signature.SignatureKey()),
            signature.SubgraphIndex(),
            by_name(self._each(signature.Inputs, signature.InputsLength())),
            by_name(self._each(signature.Outputs, signature.OutputsLength())),
        )


def _in_order(names: dict[str, set[str]]) -> dict[str, tuple[str, ...]]:
    return {key: tuple(sorted(values)) for key, values in names.items()}
