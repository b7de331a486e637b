"""Makes a plan for each target, or says everything that is wrong before anything is compiled."""

from collections.abc import Iterable, Iterator, Mapping

from tflite_forge.config.request import Request
from tflite_forge.errors import InputError
from tflite_forge.fetch.pins import source_pins
from tflite_forge.plan import core, flex, refusals
from tflite_forge.plan.catalogue import libraries, with_used
from tflite_forge.plan.index import index, library_files
from tflite_forge.plan.units import Plan, Unit, UserKernel
from tflite_forge.target import Component, Target

_FAMILIES = {"x86_64": "intel", "x86": "intel", "aarch64": "arm", "armv7": "arm"}


def make_plans(request: Request) -> list[Plan]:
    if problems := list(refusals.problems(request)):
        raise InputError("Nothing was built, because:\n" + "\n".join(f"- {p}" for p in problems))
    return [_plan(request, target) for target in request.targets]


def notes(request: Request) -> Iterator[str]:
    """What the user must know to use the result."""
    if "flex" in request.components:
        callers = sorted({op.name for op in request.ops.flex if flex.calls_functions(op)})
        if callers:
            yield (
                f"{', '.join(callers)} call the model's subgraphs as functions. That works only "
                "with a core library from tflite-forge; other runtimes will refuse the model."
            )


def tags_of(target: Target, *, xnnpack: bool = False, nnapi: bool = False) -> frozenset[str]:
    tags = {target.os, target.format, target.arch, _FAMILIES[target.arch]}
    tags.add("ndk" if target.toolchain == "ndk" else "builtin")
    if target.os != "windows":
        tags.add("posix")
    if target.os == "windows" or target.arch in ("armv7", "x86"):
        tags.add("no-int128")
    tags.add("nnapi" if nnapi and target.os == "android" else "no-nnapi")
    return frozenset(
        tags | {name for name, on in (("xnnpack", xnnpack), ("jni", target.jni)) if on}
    )


def _plan(request: Request, target: Target) -> Plan:
    tags = tags_of(target, xnnpack=request.matrix.core.xnnpack, nnapi=request.matrix.core.nnapi)
    has_core = "core" in request.components
    builtin_ops = core.builtin_kernels(request) if has_core else {}
    custom_ops = core.shipped_custom_kernels(request) if has_core else {}
    user_kernels = tuple(_user_kernels(request))
    units: dict[Component, tuple[Unit, ...]] = {}
    for component in request.components:
        roots: Mapping[int, set[str]] = {}
        helpers: set[int] = set()
        if component == "core":
            roots = {op.file: set() for op in (builtin_ops | custom_ops).values()}
        elif component == "flex":
            ops = (op for op in request.ops.flex if op.name not in request.matrix.custom_ops)
            roots = flex.everything() if request.matrix.flex == "all" else flex.selections(ops)
            if any(kernel.component == "flex" for kernel in user_kernels):
                helpers = _whole_framework()
        units[component] = tuple(
            core.pruned(unit, request) for unit in units_for(component, tags, roots, helpers)
        )
    return Plan(
        target=target,
        units=units,
        sources={component: _sources_read(each) for component, each in units.items()},
        tags=tags,
        builtin_ops=builtin_ops,
        custom_ops=custom_ops,
        user_kernels=user_kernels,
    )


def _user_kernels(request: Request) -> Iterator[UserKernel]:
    used = {op.name for op in request.ops.flex} | {op.name for op in request.ops.custom}
    for name, kernel in sorted(request.matrix.custom_ops.items()):
        component: Component = "flex" if kernel.kind == "tensorflow" else "core"
        is_wanted = name in used or request.all_builtins
        if is_wanted and kernel.kind != "app" and component in request.components:
            yield UserKernel(
                name=name, component=component, sources=kernel.sources, function=kernel.function
            )


def whole_libraries(component: str, tags: frozenset[str]) -> Iterator[Unit]:
    for name, library in libraries().items():
        if library.component == component and tags.issuperset(library.when):
            for file in library_files()[name]:
                yield Unit(file=file, library=name, always_link=library.always_link)


def units_for(
    component: Component,
    tags: frozenset[str],
    roots: Mapping[int, set[str]],
    helpers: Iterable[int] = (),
) -> tuple[Unit, ...]:
    """The component's own libraries, the files in `roots`, and whatever those need."""
    whole = list(whole_libraries(component, tags))
    files = index().files
    whole_files = {unit.file for unit in whole}
    users = [file for file in files if file.path in whole_files] + [files[n] for n in roots]
    needed = {*roots, *helpers, *(number for file in users for number in file.needs)}
    linked = tuple({path for unit in whole for path in libraries()[unit.library].links})
    needed.update(number for number, file in enumerate(files) if file.path.startswith(linked))
    companions = {
        f"{library.source}/{path}"
        for library in libraries().values()
        for paths in library.companions.values()
        for path in paths
    }
    on_demand = (
        Unit(
            file=files[number].path,
            library=files[number].library,
            always_link=number in roots or files[number].path in companions,
            selected=tuple(sorted(roots.get(number, ())))
            if libraries()[files[number].library].registers
            else None,
        )
        for number in sorted(needed)
        if files[number].path not in whole_files
    )
    return (*whole, *_ported(list(on_demand), tags), *whole_libraries("runtime", tags))


def _ported(units: list[Unit], tags: frozenset[str]) -> list[Unit]:
    """The index was made on Linux for x86-64. Other targets need some other files."""
    planned = {unit.file for unit in units}
    for unit in whole_libraries("port", tags):
        library = libraries()[unit.library]
        if not planned.isdisjoint(library.replaces + library.supports):
            units = [*(each for each in units if each.file not in library.replaces), unit]
    return units


def _whole_framework() -> set[int]:
    """For a user's kernel, whose needs are not indexed: all that TensorFlow's own kernels use."""
    files = index().files
    (delegate, *_) = (file for file in files if file.library == "flex_delegate")
    ordinary = {source for number in delegate.needs for source in files[number].includes}
    return {
        number
        for file in files
        if libraries()[file.library].registers
        for number in file.needs
        if libraries()[files[number].library].role is None
        and not files[number].path.startswith(flex.FUNCTION_SUPPORT)
        and ordinary.issuperset(files[number].includes)
    }


def _sources_read(units: Iterable[Unit]) -> tuple[str, ...]:
    indexed = {(file.library, file.path): file.includes for file in index().files}
    sources: set[str] = set()
    for unit in units:
        known = indexed.get((unit.library, unit.file))
        sources.update(
            (used.source for used in with_used(unit.library)) if known is None else known
        )
    return tuple(sorted(sources & source_pins().keys()))
