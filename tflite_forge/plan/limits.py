"""What our core and Flex libraries cannot run, and what the user can do about each case."""

import re
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from tflite_forge import data_types
from tflite_forge.config.matrix import Matrix
from tflite_forge.fetch.pins import source_pins
from tflite_forge.models.model import BlockwiseUse, Model
from tflite_forge.models.schema import schema, tensors_of_type
from tflite_forge.opset import BuiltinOp, CustomOp, FlexOp, OpSet
from tflite_forge.plan import flex
from tflite_forge.plan.index import TfLiteOp, index
from tflite_forge.plan.op_attributes import op_attributes
from tflite_forge.target import Component

# The two kernels that read block scales, and the ops that only hand a tensor to a subgraph.
_BLOCKWISE_OPS = ("EMBEDDING_LOOKUP", "FULLY_CONNECTED", "IF", "STABLEHLO_COMPOSITE", "WHILE")
# ICU is built without its conversion tables, which are many times the size of the library.
_TABLE_FREE_ENCODING = re.compile(r"utf8|utf(16|32)(be|le)?|usascii|iso88591")
_OWN_FLEX_KERNEL = "Add its sources under `custom_ops` in targets.yaml, with `kind: tensorflow`."
_WHY_UNAVAILABLE = {
    "text": "belongs to TensorFlow Text, not to TensorFlow",
    "allowlisted": "has no kernel that can run inside TFLite",
    "desktop": "has no kernel among TensorFlow's mobile sources",
    None: (
        "is not an op of TensorFlow {version}, so it comes from user code, "
        "an add-on or a newer version"
    ),
}


class Refusal(msgspec.Struct, frozen=True):
    component: Component
    cause: str  # a clause about one model or op list
    remedy: str  # whole sentences that name no file, so that many files can share them


def flex_refusals(ops: OpSet, model: Model | None, matrix: Matrix) -> list[Refusal]:
    """`model` is None for an op list, which says nothing of attributes."""
    found = [each for op in ops.flex for each in _flex_op(op, matrix)]
    if model:
        found += [*_flex_attributes(model, matrix), *_encodings(model)]
    return [Refusal("flex", cause, remedy) for cause, remedy in dict.fromkeys(found)]


def core_refusals(ops: OpSet, model: Model | None, matrix: Matrix) -> list[Refusal]:
    """`model` is None for an op list, which says nothing of how weights are stored."""
    newer = [what for op in ops.builtin for what in _newer_in_builtin(op)]
    newer += [what for op in ops.custom for what in _newer_in_custom(op, matrix)]
    newer += model.newer_features if model else ()
    way_out = _way_out_for_newer(ops, model, matrix) if newer else ""
    found = [(f"it uses {what}", way_out) for what in newer]
    found += [each for op in ops.builtin for each in _builtin_without_kernel(op)]
    found += [each for op in ops.custom for each in _custom_without_kernel(op, matrix)]
    if model:
        found += _weights(model)
    return [Refusal("core", cause, remedy) for cause, remedy in dict.fromkeys(found)]


def _version() -> str:
    return source_pins()["tensorflow"].version


def _newer_in_builtin(op: BuiltinOp) -> Iterator[str]:
    if op.name.startswith("UNKNOWN_"):
        yield f"the builtin op {op.name.removeprefix('UNKNOWN_')}"
    elif ours := index().builtin_ops.get(op.name):
        yield from _other_versions(op, ours)
    yield from (tensors_of_type(name) for name in op.types if name.startswith("unknown_"))


def _newer_in_custom(op: CustomOp, matrix: Matrix) -> Iterator[str]:
    if op.name not in matrix.custom_ops and (ours := index().custom_ops.get(op.name)):
        yield from _other_versions(op, ours)


def _other_versions(op: BuiltinOp | CustomOp, ours: TfLiteOp) -> Iterator[str]:
    outside = [v for v in op.versions if not ours.min_version <= v <= ours.max_version]
    if outside:
        yield f"version {outside[-1]} of {op.name}"


def _way_out_for_newer(ops: OpSet, model: Model | None, matrix: Matrix) -> str:
    convert = f"TFLite {_version()} lacks that. Make the model with an older converter or quantizer"
    if not ops.flex:
        return f"{convert}, or run it on a newer LiteRT."
    # Another runtime is no use if our Flex cannot be built, or cannot work without our core.
    if flex_refusals(ops, model, matrix) or any(map(flex.calls_functions, ops.flex)):
        return f"{convert}."
    return (
        f"{convert}. Or build with `--component flex` and add that delegate to a newer LiteRT, "
        "from C, C++ or Python. For Java and Kotlin, LiteRT 2.1 and later takes no delegates."
    )


def _builtin_without_kernel(op: BuiltinOp) -> Iterator[tuple[str, str]]:
    if op.name not in index().builtin_ops and op.name in schema().builtin_ops.values():
        yield (
            f"the builtin op {op.name} has no kernel",
            f"TFLite {_version()} only has a name for that. Convert the model to TFLITE_BUILTINS "
            "and SELECT_TF_OPS instead of StableHLO, or do without the op.",
        )


def _custom_without_kernel(op: CustomOp, matrix: Matrix) -> Iterator[tuple[str, str]]:
    declared = matrix.custom_ops.get(op.name)
    if declared is None and op.name not in index().custom_ops:
        yield (
            f"the custom op {op.name} has no kernel",
            "Add its sources under `custom_ops` in targets.yaml, or `kind: app` if the app has it.",
        )
    elif declared and declared.kind == "tensorflow":
        yield f"{op.name} is a TFLite custom op", "Use `kind: tflite` for it in targets.yaml."


def _weights(model: Model) -> Iterator[tuple[str, str]]:
    if model.has_external_weights:
        # The interpreter would load the model, and compute with uninitialised weights.
        yield (
            "its weights are in other files (Tensor.external_buffer)",
            "TFLite's C and Java APIs cannot load those. Export the model with its weights in "
            "the .tflite file, which may be over 2 GB.",
        )
    for use in model.blockwise_uses:
        if what := _unsupported_blocks(use):
            yield (
                f"it uses blockwise quantization {what}",
                f"TFLite {_version()} has that only for int4 weights of FULLY_CONNECTED and "
                "EMBEDDING_LOOKUP, with float16 scales and no zero points. Quantize the model "
                "that way, or per channel.",
            )


def _unsupported_blocks(use: BlockwiseUse) -> str | None:
    """The kernels do not check these. They abort or give wrong numbers."""
    if use.op not in _BLOCKWISE_OPS:
        return f"in {use.op}"
    if use.dtype != "int4":
        return f"of {use.dtype}"
    if use.scale_dtype != "float16":
        return f"with {use.scale_dtype} scales"
    return "with zero points" if use.has_zero_points else None


def _flex_op(op: FlexOp, matrix: Matrix) -> Iterator[tuple[str, str]]:
    if declared := matrix.custom_ops.get(op.name):
        if declared.kind != "tensorflow":
            yield f"{op.name} is a Flex op", "Use `kind: tensorflow` for it in targets.yaml."
    elif op.name not in index().tensorflow_ops:
        kind = index().unavailable_ops.get(op.name)
        remedy = "See docs/ops.md." if kind == "allowlisted" else _OWN_FLEX_KERNEL
        yield f"{op.name} {_WHY_UNAVAILABLE[kind].format(version=_version())}", remedy
    elif not flex.kernels_for(op):
        wanted = ", ".join(f"{name}={data_types.familiar_name(t)}" for name, t in op.types.items())
        yield (
            f"{op.name} has no CPU kernel for {wanted}",
            f"Cast to a type that it takes ({_offered_types(op.name)}).",
        )
    else:
        # A kernel that takes any type still takes only those that TensorFlow has.
        for name in op.types.values():
            if name.startswith("DT_UNKNOWN_"):
                yield (
                    f"{op.name} uses the data type {name.removeprefix('DT_UNKNOWN_')}",
                    f"TensorFlow {_version()} lacks that. Cast to another type.",
                )


def _offered_types(op: str) -> str:
    offered: dict[str, set[str]] = defaultdict(set)
    for kernel in index().tensorflow_ops[op].kernels:
        for name, allowed in kernel.types.items():
            offered[name].update(map(data_types.familiar_name, allowed))
    return "; ".join(f"{name}: {', '.join(sorted(types))}" for name, types in offered.items())


def _flex_attributes(model: Model, matrix: Matrix) -> Iterator[tuple[str, str]]:
    """The default of an attribute that we lack is unknown, so only a zero may be dropped."""
    for op, names in model.flex_attributes.items():
        if op in op_attributes() and op not in matrix.custom_ops:
            for name in names:
                if name not in op_attributes()[op]:
                    yield (
                        f"{op} sets the attribute {name[:80]!r}",
                        f"TensorFlow {_version()} lacks that, and ignoring it could change the "
                        "result. Leave the option out, or convert with an older TensorFlow.",
                    )


def _encodings(model: Model) -> Iterator[tuple[str, str]]:
    for node in model.flex_nodes:
        plain = re.sub(r"[^a-z0-9]", "", node.input_encoding.lower())
        if plain and node.op.startswith("Unicode") and not _TABLE_FREE_ENCODING.fullmatch(plain):
            yield (
                f"{node.op} reads the encoding {node.input_encoding[:80]!r}",
                "Only UTF-8, UTF-16, UTF-32, US-ASCII and ISO-8859-1 are built in. "
                "Decode the text in the app.",
            )
