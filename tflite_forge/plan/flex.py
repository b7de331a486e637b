"""Chooses TensorFlow kernels for the Flex ops."""

from collections import defaultdict
from collections.abc import Iterable

from tflite_forge.opset import FlexOp
from tflite_forge.plan.catalogue import libraries
from tflite_forge.plan.index import Kernel, index

FUNCTION_SUPPORT = "native/flex/functions/"
_FUNCTION_CALLER = f"{FUNCTION_SUPPORT}subgraph_function.cc"


def kernels_for(op: FlexOp) -> list[Kernel]:
    known = index().tensorflow_ops.get(op.name)
    return [
        kernel
        for kernel in (known.kernels if known else ())
        if all(
            op.types[name] in allowed for name, allowed in kernel.types.items() if name in op.types
        )
    ]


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
