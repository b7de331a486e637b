"""Chooses TFLite's own kernels for the builtin and custom ops."""

import msgspec

from tflite_forge.config.request import Request
from tflite_forge.data_types import TFLITE_TYPES
from tflite_forge.plan.catalogue import Library, libraries
from tflite_forge.plan.index import TfLiteOp, index
from tflite_forge.plan.units import Unit

# What upstream's default resolver has beside the builtins.
_DEFAULT_CUSTOM_OPS = (
    "AudioSpectrogram", "Mfcc", "NumericVerify", "TFLite_Detection_PostProcess",
    "aeq.hadamard_rotation",
)  # fmt: skip


def builtin_kernels(request: Request) -> dict[str, TfLiteOp]:
    names = index().builtin_ops if request.all_builtins else [op.name for op in request.ops.builtin]
    return {name: index().builtin_ops[name] for name in names}


def shipped_custom_kernels(request: Request) -> dict[str, TfLiteOp]:
    names = {op.name for op in request.ops.custom}.union(_DEFAULT_CUSTOM_OPS * request.all_builtins)
    # The user's own kernel takes the place of TFLite's.
    names -= request.matrix.custom_ops.keys()
    return {name: op for name, op in index().custom_ops.items() if name in names}


def pruned(unit: Unit, request: Request) -> Unit:
    """Tells a file which ops and types no model needs, where it can leave their code out."""
    if request.all_builtins:
        return unit
    library = libraries()[unit.library]
    ops = {op.name for op in request.ops.builtin} | ({"CUSTOM"} if request.ops.custom else set())
    return msgspec.structs.replace(
        unit,
        unused_ops=tuple(op for op in library.optional_ops if op not in ops),
        unused_types=_unused_types(library, request),
        kept_types=_kept_types(unit, request),
    )


def _unused_types(library: Library, request: Request) -> tuple[str, ...]:
    optional = {name for names in library.optional_microkernels.values() for name in names}
    delegated = libraries()["xnnpack_delegate"].optional_ops
    for op in request.ops.builtin if optional else ():
        if op.name in delegated:
            # An op list may name no types, which means all of them.
            optional = optional.difference(op.types or optional)
    return tuple(sorted(optional))


def _kept_types(unit: Unit, request: Request) -> tuple[str, ...]:
    if not libraries()[unit.library].is_typed(unit.file):
        return ()
    kernels, files = index().builtin_ops, index().files
    lists = [
        op.types for op in request.ops.builtin if files[kernels[op.name].file].path == unit.file
    ]
    kept = {TFLITE_TYPES[name] for names in lists for name in names if name in TFLITE_TYPES}
    return tuple(sorted(kept)) if all(lists) else ()
