"""What `inspect` says about a model."""

import re
from collections.abc import Iterator

from tflite_forge import data_types
from tflite_forge.config.matrix import Matrix
from tflite_forge.files import sha256_of
from tflite_forge.models.model import FlexNode, Model, Tensor
from tflite_forge.plan.flex import kernels_for
from tflite_forge.plan.index import index
from tflite_forge.plan.refusals import causes_by_remedy, model_refusals

_FLEX_KEYS = ("custom_name", "op", "type_attrs", "function_attrs", "subgraphs")
# Ways to convert a model so that it needs no such Flex op.
_ADVICE = {
    "TensorList.*": (
        "TensorList ops come from loops, such as a Keras LSTM or GRU. With a fixed batch size and "
        "length, the converter turns them into builtin ops."
    ),
    "Erf": "If Erf is part of a GELU, tf.nn.gelu converts to the builtin GELU.",
    "CombinedNonMaxSuppression": (
        "tf.image.non_max_suppression_with_scores converts to a builtin op, one class at a time."
    ),
    "Softplus": "log(1 + exp(x)) converts to builtin ops.",
    "VarHandleOp|AssignVariableOp|ReadVariableOp": (
        "With converter.experimental_enable_resource_variables = True, variables are builtin."
    ),
    "Conv2D|DepthwiseConv2dNative|MatMul|AddV2|BiasAdd|MaxPool|Softmax": (
        "Common float32 ops have builtin forms. Put TFLITE_BUILTINS before SELECT_TF_OPS in "
        "supported_ops, and use float32 in NHWC order."
    ),
}


def advice(model: Model) -> list[str]:
    names = {node.op for node in model.flex_nodes}
    return [text for ops, text in _ADVICE.items() if any(re.fullmatch(ops, n) for n in names)]


def as_json(model: Model, matrix: Matrix) -> dict[str, object]:
    ops = model.ops()
    refusals = model_refusals(model, matrix)
    return {
        "path": str(model.path),
        "size_bytes": model.size,
        "sha256": sha256_of(model.path),
        "builtin_ops": [
            {"name": name, "code": code, "versions": versions}
            for (name, code), versions in _used_builtins(model).items()
        ],
        "custom_ops": [op.name for op in ops.custom],
        "flex_ops": [
            {key: getattr(node, key) for key in _FLEX_KEYS} | {"kernel_class": _kernel_class(node)}
            for node in model.flex_nodes
        ],
        "unused_operator_codes": model.unused_codes,
        "signatures": [
            {
                "key": signature.key,
                "subgraph": signature.subgraph,
                "inputs": {alias: tensor.name for alias, tensor in signature.inputs.items()},
                "outputs": {alias: tensor.name for alias, tensor in signature.outputs.items()},
            }
            for signature in model.signatures
        ],
        "subgraphs": model.subgraphs,
        "custom_op_attributes": model.custom_attributes,
        "needs_flex": bool(model.flex_nodes),
        "newer_features": model.newer_features,
        "advice": advice(model),
        "builtin_types": dict(sorted(model.builtin_types.items())),
        "buildable": not refusals,
        "refusals": refusals,
    }


def _used_builtins(model: Model) -> dict[tuple[str, int], list[int]]:
    """The versions of each, by its name and code."""
    versions: dict[tuple[str, int], list[int]] = {}
    used = {(c.name, c.code, c.version) for c in model.used_codes if c.kind == "builtin"}
    for name, code, version in sorted(used):
        versions.setdefault((name, code), []).append(version)
    return versions


def _kernel_class(node: FlexNode) -> str | None:
    return next((kernel.class_name for kernel in kernels_for(node.as_op())), None)


def as_text(model: Model, matrix: Matrix) -> Iterator[str]:
    ops = model.ops()
    yield f"{model.path} ({model.size:,} bytes)"
    for signature in model.signatures:
        yield f"  Signature {signature.key} (subgraph {signature.subgraph})"
        yield from (f"    in   {_described(n, t)}" for n, t in signature.inputs.items())
        yield from (f"    out  {_described(n, t)}" for n, t in signature.outputs.items())
    for subgraph in model.subgraphs:
        yield f"  Subgraph {subgraph.index} {subgraph.name}"
        yield from (f"    in   {_described(t.name, t)}" for t in subgraph.inputs)
        yield from (f"    out  {_described(t.name, t)}" for t in subgraph.outputs)
    versioned = (
        f"{name} v{','.join(map(str, versions))}"
        for (name, _), versions in _used_builtins(model).items()
    )
    yield f"  Builtin ops: {'; '.join(versioned) or 'none'}"
    for name, choices in sorted(model.custom_attributes.items()):
        yield f"  Custom op {name} ({_kernel_origin(name, matrix)})"
        for attributes in filter(lambda each: each != {}, choices):
            yield f"    {'(options of its own format)' if attributes is None else attributes}"
    yield "  Flex is needed for:" if ops.flex else "  Flex is not needed."
    for op in ops.flex:
        types = " ".join(f"{name}={data_types.familiar_name(t)}" for name, t in op.types.items())
        yield f"    {op.name} {types}".rstrip()
    yield from (f"  To avoid it: {text}" for text in advice(model))
    refusals = model_refusals(model, matrix)
    yield "  Verdict: `build` refuses it." if refusals else "  Verdict: `build` accepts it."
    for remedy, causes in causes_by_remedy(refusals).items():
        yield from (f"    {cause}" for cause in causes)
        yield f"      {remedy}"


def _kernel_origin(name: str, matrix: Matrix) -> str:
    if declared := matrix.custom_ops.get(name):
        return "the app registers it" if declared.kind == "app" else "the matrix lists its sources"
    return "ships with tflite-forge" if name in index().custom_ops else "you supply its kernel"


def _described(name: str, tensor: Tensor) -> str:
    sizes = ", ".join("?" if size < 0 else str(size) for size in tensor.shape_signature)
    return f"{name}: {tensor.dtype}[{sizes}]"
