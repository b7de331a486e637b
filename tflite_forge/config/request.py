"""One build, as the matrix and the flags describe it together."""

import platform
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from tflite_forge.config.fields import flag_choices
from tflite_forge.config.kit import Kit
from tflite_forge.config.matrix import Matrix, TargetRow
from tflite_forge.config.ndk import find_ndk
from tflite_forge.config.op_list import read_op_list
from tflite_forge.config.xcode import find_sdk
from tflite_forge.errors import InputError
from tflite_forge.models.model import Model
from tflite_forge.models.reader import find_models, read_model
from tflite_forge.opset import OpSet, union
from tflite_forge.plan.index import index
from tflite_forge.target import Component, Target, ToolchainKind


@dataclass(frozen=True)
class Request:
    matrix: Matrix
    targets: tuple[Target, ...]
    components: tuple[Component, ...]
    models: tuple[Model, ...]
    ops: OpSet
    all_builtins: bool
    kits: dict[str, Kit] = field(default_factory=dict)  # by target


def make_request(
    matrix: Matrix,
    *,
    platforms: Sequence[str] = (),
    components: Sequence[str] = (),
    models: Sequence[Path] = (),
    op_lists: Sequence[Path] = (),
    ndk: Path | None = None,
    built_elsewhere: Collection[str] = (),
) -> Request:
    """Flags replace the matrix's values; they do not add to them."""
    if not models and not op_lists:
        models, op_lists = matrix.models, matrix.op_lists
    targets = chosen_targets(matrix, platforms or matrix.platforms, use_ndk=ndk is not None)
    kits = {
        target.name: find_ndk(ndk) if target.toolchain == "ndk" else find_sdk(target)
        for target in targets
        if target.toolchain != "builtin" and target.name not in built_elsewhere
    }
    chosen = flag_choices("--component", components, Component) or matrix.components
    read = tuple(read_model(path) for path in find_models(models))
    flex_names = {*index().tensorflow_ops, *index().unavailable_ops, *matrix.custom_ops}
    listed = [read_op_list(path, index().builtin_ops, flex_names) for path in op_lists]
    ops = union([*(model.ops() for model in read), *(ops for ops, _ in listed)])
    needs_flex = bool(ops.flex) or matrix.flex == "all"
    if "flex" in chosen and not needs_flex:
        raise InputError(
            "No model or op list has a Flex op, so there is no Flex library to build. "
            "Leave out the flex component, or pass --flex-ops-from."
        )
    wanted = chosen or (("core", "flex") if needs_flex else ("core",))
    return Request(
        matrix=matrix,
        targets=targets,
        components=tuple(each for each in get_args(Component) if each in wanted),
        models=read,
        ops=ops,
        all_builtins=not read and not any(names_builtins for _, names_builtins in listed),
        kits=kits,
    )


def host_platform() -> str:
    system = platform.system().lower().replace("darwin", "macos")
    return f"{system}-{platform.machine()}"


def chosen_targets(
    matrix: Matrix, platforms: Sequence[str], *, use_ndk: bool = False
) -> tuple[Target, ...]:
    names: dict[str, None] = {}
    for given in platforms:
        name = host_platform() if given.lower() == "host" else given.lower()
        if name not in matrix.platform_names():
            raise InputError(f"--platform: {matrix.unknown_platform(name)}")
        family = [each for each, row in matrix.targets.items() if row.os == name and row.default]
        if name not in matrix.targets and not family:
            raise InputError(f"No {name} row of the matrix says `default: true`. Name a target.")
        names |= dict.fromkeys([name] if name in matrix.targets else family)
    return tuple(_target(name, matrix.targets[name], use_ndk) for name in names)


def _target(name: str, row: TargetRow, use_ndk: bool) -> Target:
    is_android = row.os == "android"
    toolchain: ToolchainKind = "xcode" if row.os == "ios" else row.toolchain
    if is_android and (use_ndk or row.arch in ("armv7", "x86")):
        toolchain = "ndk"
    return Target(
        name=name,
        os=row.os,
        arch=row.arch,
        simulator=row.simulator,
        api=row.api if is_android else None,
        toolchain=toolchain,
        jni=is_android or row.jni,
        copts=row.copts,
        linkopts=row.linkopts,
        size_budget=row.size_budget,
    )
