"""Chooses TFLite's own kernels for the builtin and custom ops."""

import msgspec

from tflite_forge.config.request import Request
from tflite_forge.data_types import TFLITE_TYPES
from tflite_forge.plan.catalogue import libraries
from tflite_forge.plan.index import TfLiteOp, index
from tflite_forge.plan.units import Unit

# What upstream's default resolver has beside the builtins.
_DEFAULT_CUSTOM_OPS = ("AudioSpectrogram", "Mfcc", "NumericVerify", "TFLite_Detection_PostProcess")


def builtin_kernels(request: Request) -> dict[str, TfLiteOp]:
    names = index().builtin_ops if request.all_builtins else [op.name for op in request.ops.builtin]
    return {name: index().builtin_ops[name] for name in names}


def shipped_custom_kernels(request: Request) -> dict[str, TfLiteOp]:
    names = {op.name for op in request.ops.custom}.union(_DEFAULT_CUSTOM_OPS * request.all_builtins)
    # The user's own kernel takes the place of TFLite's.
    names -= request.matrix.custom_ops.keys()
    return {name: op for name, op in index().custom_ops.items() if name in names}


def without_unused_ops(unit: Unit, request: Request) -> Unit:
    optional = libraries()[unit.library].optional_ops
    if not optional or request.all_builtins:
        return unit
    used = {op.name for op in request.ops.builtin} | ({"CUSTOM"} if request.ops.custom else set())
    return msgspec.structs.replace(unit, unused_ops=tuple(op for op in optional if op not in used))


def without_unused_types(unit: Unit, request: Request) -> Unit:
    if request.all_builtins or not libraries()[unit.library].is_typed(unit.file):
        return unit
    kernels, files = index().builtin_ops, index().files
    lists = [
        op.types for op in request.ops.builtin if files[kernels[op.name].file].path == unit.file
    ]
    kept = {TFLITE_TYPES[name] for names in lists for name in names if name in TFLITE_TYPES}
    return msgspec.structs.replace(unit, kept_types=tuple(sorted(kept))) if all(lists) else unit
