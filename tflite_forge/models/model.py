"""What we know about a model."""

from pathlib import Path
from typing import Literal

import msgspec

from tflite_forge.opset import BuiltinOp, CustomOp, FlexOp, OpSet, union


class Tensor(msgspec.Struct, frozen=True):
    name: str
    dtype: str
    shape: tuple[int, ...]
    shape_signature: tuple[int, ...]  # -1 is dynamic


class Subgraph(msgspec.Struct, frozen=True):
    index: int
    name: str
    inputs: tuple[Tensor, ...]
    outputs: tuple[Tensor, ...]
    ops: tuple[str, ...]


class Signature(msgspec.Struct, frozen=True):
    key: str
    subgraph: int
    inputs: dict[str, Tensor]
    outputs: dict[str, Tensor]


class OperatorCode(msgspec.Struct, frozen=True):
    kind: Literal["builtin", "flex", "custom"]
    name: str
    code: int
    version: int


class FlexNode(msgspec.Struct, frozen=True):
    """The nodes that share an op, types and functions."""

    custom_name: str
    op: str
    type_attrs: dict[str, str | tuple[str, ...]]
    function_attrs: dict[str, str]
    input_encoding: str = ""
    subgraphs: tuple[int, ...] = ()

    def as_op(self, needed_by: tuple[str, ...] = ()) -> FlexOp:
        # Kernels are not chosen by lists of types.
        types = {name: value for name, value in self.type_attrs.items() if isinstance(value, str)}
        return FlexOp(name=self.op, types=types, needed_by=needed_by)


class BlockwiseUse(msgspec.Struct, frozen=True, order=True):
    """A builtin op on a tensor that has a scale for each block of its values."""

    op: str
    dtype: str
    scale_dtype: str
    has_zero_points: bool


class Model(msgspec.Struct, frozen=True, kw_only=True):
    path: Path
    size: int
    used_codes: tuple[OperatorCode, ...]
    unused_codes: tuple[OperatorCode, ...]
    # The type of every tensor that an op's nodes touch, in any subgraph.
    builtin_types: dict[str, tuple[str, ...]]
    blockwise_uses: tuple[BlockwiseUse, ...]
    flex_nodes: tuple[FlexNode, ...]
    # For each Flex op, the attributes that some node sets to other than zero, false or empty.
    flex_attributes: dict[str, tuple[str, ...]]
    # Each distinct set of options. None stands for options that are not a flexbuffer.
    custom_attributes: dict[str, tuple[object, ...]]
    signatures: tuple[Signature, ...]
    subgraphs: tuple[Subgraph, ...]
    newer_features: tuple[str, ...]  # what the file uses that our TFLite's schema lacks
    has_external_weights: bool  # in other files, by Tensor.external_buffer

    def ops(self) -> OpSet:
        origin = (str(self.path),)
        own = OpSet(
            builtin=tuple(
                BuiltinOp(
                    name=code.name,
                    versions=(code.version,),
                    types=self.builtin_types.get(code.name, ()),
                    needed_by=origin,
                )
                # TFLite loads a model only if it has every builtin op listed there, used or not.
                for code in (*self.used_codes, *self.unused_codes)
                if code.kind == "builtin"
            ),
            flex=tuple(node.as_op(origin) for node in self.flex_nodes),
            custom=tuple(
                CustomOp(name=code.name, versions=(code.version,), needed_by=origin)
                for code in self.used_codes
                if code.kind == "custom"
            ),
        )
        return union([own])

    def entry_points(self) -> dict[str | None, dict[str, Tensor]]:
        """The inputs of each signature. Without signatures, those of the main subgraph."""
        if self.signatures:
            return {signature.key: signature.inputs for signature in self.signatures}
        return {None: {tensor.name: tensor for tensor in self.subgraphs[0].inputs}}
