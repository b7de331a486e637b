"""Chooses TensorFlow kernels for the Flex ops."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tflite_forge import data_types
from tflite_forge.fetch.pins import source_pins
from tflite_forge.models.model import Model
from tflite_forge.opset import FlexOp
from tflite_forge.plan.catalogue import libraries
from tflite_forge.plan.index import Kernel, index

FUNCTION_SUPPORT = "native/flex/functions/"
_FUNCTION_CALLER = f"{FUNCTION_SUPPORT}subgraph_function.cc"
_TABLE_FREE_ENCODING = re.compile(r"utf8|utf(16|32)(be|le)?|usascii|iso88591")
_OWN_KERNEL = "Add its sources under `custom_ops` in targets.yaml, with `kind: tensorflow`."
_WHY_UNAVAILABLE = {
    "text": f"belongs to TensorFlow Text, not to TensorFlow. {_OWN_KERNEL}",
    "allowlisted": "has no kernel that can run inside TFLite. See docs/ops.md.",
    "desktop": f"has no kernel among TensorFlow's mobile sources. {_OWN_KERNEL}",
    None: (
        "is not an op of TensorFlow {version}, so it comes from user code, "
        f"an add-on or a newer version. {_OWN_KERNEL}"
    ),
}


def kernels_for(op: FlexOp) -> list[Kernel]:
    known = index().tensorflow_ops.get(op.name)
    return [
        kernel
        for kernel in (known.kernels if known else ())
        if all(
            op.types[name] in allowed for name, allowed in kernel.types.items() if name in op.types
        )
    ]


def why_unbuildable(op: FlexOp) -> str | None:
    if kernels_for(op):
        return None
    if op.name not in index().tensorflow_ops:
        why = _WHY_UNAVAILABLE[index().unavailable_ops.get(op.name)]
        return f"{op.name} {why.format(version=source_pins()['tensorflow'].version)}"
    offered: dict[str, set[str]] = defaultdict(set)
    for kernel in index().tensorflow_ops[op.name].kernels:
        for name, allowed in kernel.types.items():
            offered[name].update(map(data_types.familiar_name, allowed))
    wanted = ", ".join(f"{name}={data_types.familiar_name(t)}" for name, t in op.types.items())
    choices = "; ".join(f"{name}: {', '.join(sorted(types))}" for name, types in offered.items())
    return f"{op.name} has no CPU kernel for {wanted}. Cast to a type that it takes ({choices})."


def encoding_problems(model: Model) -> Iterator[str]:
    """ICU is built without its conversion tables, which are many times the size of the library."""
    for node in model.flex_nodes:
        plain = re.sub(r"[^a-z0-9]", "", node.input_encoding.lower())
        if plain and node.op.startswith("Unicode") and not _TABLE_FREE_ENCODING.fullmatch(plain):
            yield (
                f"{model.path}: {node.op} reads the encoding {node.input_encoding!r}. Only UTF-8, "
                "UTF-16, UTF-32, US-ASCII and ISO-8859-1 are built in. Decode the text in the app."
            )


def selections(ops: Iterable[FlexOp]) -> dict[int, set[str]]:
    """For each file to compile, the entries of its FORGE_SELECTED."""
    selected = defaultdict(set)
    for op in ops:
        selected[index().tensorflow_ops[op.name].definition].add(op.name)
        for kernel in kernels_for(op):
            selected[kernel.file].add(f"{op.name} {kernel.class_name}")
    return selected


def everything() -> dict[int, set[str]]:
    files = index().files
    roots = selections(FlexOp(name=name) for name in index().tensorflow_ops)
    # A file that no op needs may refer to code that we do not build.
    used = {*roots, *(number for root in roots for number in files[root].needs)}
    return roots | {n: {"*"} for n in used if libraries()[files[n].library].role == "kernels"}


def calls_functions(op: FlexOp) -> bool:
    files = index().files
    needed = (number for kernel in kernels_for(op) for number in files[kernel.file].needs)
    return any(files[number].path == _FUNCTION_CALLER for number in needed)
