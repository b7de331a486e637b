"""Says why a request cannot be built, before anything is fetched or compiled."""

from collections.abc import Iterator

from tflite_forge.config.request import Request
from tflite_forge.fetch.pins import source_pins
from tflite_forge.opset import BuiltinOp
from tflite_forge.plan import flex
from tflite_forge.plan.index import index


def problems(request: Request) -> Iterator[str]:
    if "core" in request.components:
        yield from _core_problems(request)
    for target in request.targets if "gpu" in request.components else ():
        if target.os == "windows":
            yield f"{target.name}: there is no GPU delegate for Windows. Leave out that component."
        elif target.format == "macho" and target.toolchain != "xcode":
            yield (
                f"{target.name}: the GPU delegate uses Metal, whose headers only Xcode has. "
                "Build on a Mac, with `toolchain: xcode` in this row of the matrix."
            )
    if "flex" in request.components:
        for model in request.models:
            yield from flex.encoding_problems(model)
        for op in request.ops.flex:
            declared = request.matrix.custom_ops.get(op.name)
            if declared and declared.kind != "tensorflow":
                yield f"{op.name} is a Flex op in {op.needed_by[0]}. Use `kind: tensorflow`."
            elif not declared and (why := flex.why_unbuildable(op)):
                yield f"{', '.join(op.needed_by)}: {why}"


def _core_problems(request: Request) -> Iterator[str]:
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
