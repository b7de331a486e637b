"""Chooses TFLite's own kernels for the builtin and custom ops."""

from collections.abc import Iterator

import msgspec

from tflite_forge.config.request import Request
from tflite_forge.data_types import TFLITE_TYPES
from tflite_forge.fetch.pins import source_pins
from tflite_forge.opset import BuiltinOp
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


def core_problems(request: Request) -> Iterator[str]:
    too_new = [
        f"{', '.join(op.needed_by)}: it uses {what}"
        for op in request.ops.builtin
        if (what := _newer_than_ours(op))
    ]
    too_new += [f"{m.path}: it uses {what}" for m in request.models for what in m.newer_features]
    ours = source_pins()["tensorflow"].version
    for problem in too_new:
        yield (
            f"{problem}, which TFLite {ours} lacks. Run it on a current LiteRT; "
            "if it has Flex ops, build only those with `--component flex`."
        )
    for op in request.ops.custom:
        declared = request.matrix.custom_ops.get(op.name)
        if declared is None and op.name not in index().custom_ops:
            yield (
                f"{', '.join(op.needed_by)}: the custom op {op.name} has no kernel. Add its "
                "sources under `custom_ops` in targets.yaml, or `kind: app` if the app has it."
            )
        elif declared and declared.kind == "tensorflow":
            yield f"{op.name} is a TFLite custom op in {op.needed_by[0]}. Use `kind: tflite`."


def _newer_than_ours(op: BuiltinOp) -> str | None:
    ours = index().builtin_ops.get(op.name)
    if ours is None:
        from tflite.utils import BUILTIN_OPCODE2NAME

        code = op.name.removeprefix("UNKNOWN_")
        name = BUILTIN_OPCODE2NAME.get(int(code)) if code.isdecimal() else None
        return f"the builtin op {name} ({code})" if name else f"the builtin op {code}"
    outside = [v for v in op.versions if not ours.min_version <= v <= ours.max_version]
    return f"version {outside[-1]} of {op.name}" if outside else None
