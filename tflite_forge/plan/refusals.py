"""Says why a request cannot be built, before anything is fetched or compiled."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from tflite_forge.config.matrix import Matrix
from tflite_forge.config.op_list import read_op_list
from tflite_forge.config.request import Request
from tflite_forge.models.model import Model
from tflite_forge.opset import OpSet
from tflite_forge.plan.limits import Refusal, core_refusals, flex_refusals
from tflite_forge.target import Component

_MAX_CAUSES_SHOWN = 20  # for one file and remedy


def problems(request: Request) -> Iterator[str]:
    """One paragraph for each remedy, under the files that need it."""
    lines: dict[str, list[str]] = defaultdict(list)
    for path, ops, model in _inputs(request):
        refusals = _refusals(ops, model, request.matrix, request.components)
        for remedy, causes in causes_by_remedy(refusals).items():
            hidden = len(causes) - _MAX_CAUSES_SHOWN
            more = f"; and {hidden} more, which `inspect` lists" if hidden > 0 else ""
            lines[remedy].append(f"{path}: {'; '.join(causes[:_MAX_CAUSES_SHOWN])}{more}.")
    for remedy, files in lines.items():
        yield "\n  ".join([*files, remedy])
    if "gpu" in request.components:
        yield from _gpu_problems(request)


def model_refusals(model: Model, matrix: Matrix) -> list[Refusal]:
    """What `build` would say of this model alone."""
    return _refusals(model.ops(), model, matrix, matrix.components or ("core", "flex"))


def causes_by_remedy(refusals: Iterable[Refusal]) -> dict[str, list[str]]:
    causes: dict[str, list[str]] = defaultdict(list)
    for refusal in refusals:
        causes[refusal.remedy].append(refusal.cause)
    return causes


def _refusals(
    ops: OpSet, model: Model | None, matrix: Matrix, components: Collection[Component]
) -> list[Refusal]:
    return [
        *(core_refusals(ops, model, matrix) if "core" in components else ()),
        *(flex_refusals(ops, model, matrix) if "flex" in components else ()),
    ]


def _inputs(request: Request) -> Iterator[tuple[Path, OpSet, Model | None]]:
    """Each model and op list alone. The request's ops do not say which file has which version."""
    for model in request.models:
        yield model.path, model.ops(), model
    merged = request.ops
    origins = {path for op in merged.builtin for path in op.needed_by}
    origins |= {path for op in merged.flex for path in op.needed_by}
    origins |= {path for op in merged.custom for path in op.needed_by}
    for path in sorted(set(map(Path, origins)) - {model.path for model in request.models}):
        ops, _ = read_op_list(path, (), {op.name for op in merged.flex})
        yield path, ops, None


def _gpu_problems(request: Request) -> Iterator[str]:
    for target in request.targets:
        if target.os == "windows":
            yield f"{target.name}: there is no GPU delegate for Windows. Leave out that component."
        elif target.format == "macho" and target.toolchain != "xcode":
            yield (
                f"{target.name}: the GPU delegate uses Metal, whose headers only Xcode has. "
                "Build on a Mac, with `toolchain: xcode` in this row of the matrix."
            )
