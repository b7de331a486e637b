"""Reads the parts of a model's quantization that the `tflite` package is too old to know."""

from typing import Any

import msgspec
import tflite
from flatbuffers.number_types import Int32Flags

from tflite_forge.models.schema import schema

# Where BlockwiseQuantization's fields are in its vtable. The last is from a later schema.
_SCALES_SLOT, _ZERO_POINTS_SLOT, _BLOCK_SHAPE_SLOT = 4, 6, 10
_QUANT_SPEC_SLOT = 14  # of FullyConnectedOptions, in a later schema


class Blocks(msgspec.Struct, frozen=True):
    """Blockwise quantization. Its scales and zero points are other tensors of the subgraph."""

    scales: int
    has_zero_points: bool
    has_block_shape: bool


def read_blocks(quantization: Any) -> Blocks | None:
    if schema().quantizations.get(quantization.DetailsType()) != "BlockwiseQuantization":
        return None
    table = quantization.Details()
    if table is None or (scales := table.GetSlot(_SCALES_SLOT, 0, Int32Flags)) < 0:
        raise ValueError("a blockwise tensor has no scales")
    # -1 means none. So does 0, which is what a writer that leaves the field out gives.
    has_zero_points = table.GetSlot(_ZERO_POINTS_SLOT, 0, Int32Flags) > 0
    return Blocks(scales, has_zero_points, _has_items(table, _BLOCK_SHAPE_SLOT))


def has_quant_spec(operator: Any) -> bool:
    """With one, LiteRT quantizes the input another way. Our TFLite would silently ignore it."""
    if operator.BuiltinOptionsType() != tflite.BuiltinOptions.FullyConnectedOptions:
        return False
    options = operator.BuiltinOptions()
    return options is not None and _has_items(options, _QUANT_SPEC_SLOT)


def _has_items(table: Any, slot: int) -> bool:
    vector = table.Offset(slot)
    return bool(vector and table.VectorLen(vector))
