"""Rules that compile a plan's files."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import PurePosixPath

from tflite_forge import templating
from tflite_forge.data_types import TFLITE_TYPES
from tflite_forge.locations import NATIVE
from tflite_forge.plan.catalogue import (
    NATIVE_SOURCE,
    Library,
    libraries,
    split_file,
    used_by,
    with_used,
)
from tflite_forge.plan.units import Unit
from tflite_forge.render import layout
from tflite_forge.render.generators import generated_headers
from tflite_forge.render.package import Package
from tflite_forge.render.patches import patched_paths
from tflite_forge.target import Target

_OPTIMIZE = {"size": "-Oz", "speed": "-O2"}
_KEPT_TYPES = "native/core/kept_types.h"


def object_name(target: Target, library: str, file: str) -> str:
    return f"{target.name}/objects/{library}/{split_file(file)[1]}"


def add_objects(package: Package, target: Target, units: Iterable[Unit]) -> dict[str, bool]:
    """Returns each object's label, and whether it is linked even if nothing refers to it."""
    by_library = defaultdict(list)
    for unit in units:
        by_library[unit.library].append(unit)
    objects = {}
    # The linker keeps the first copy of an inline function, which should be the fast one.
    for name in sorted(by_library, key=lambda name: (libraries()[name].optimize != "speed", name)):
        flags = add_flags(package, target, name)
        members = by_library[name]
        if libraries()[name].unity:
            objects[_add_unity(package, target, name, members, flags)] = members[0].always_link
            continue
        for unit in members:
            label = package.add_rule(
                "forge_object",
                object_name(target, name, unit.file),
                src=layout.label_of(unit.file),
                flags=flags,
                copts=_own_flags(unit),
                inputs=[_KEPT_TYPES] * libraries()[name].is_typed(unit.file),
            )
            objects[label] = unit.always_link
    return objects


def _own_flags(unit: Unit) -> list[str]:
    library = libraries()[unit.library]
    if unit.file.endswith(library.hot):
        return ["-Os"]
    if library.optional_ops:
        ops = "".join(f"case BuiltinOperator_{name}:" for name in unit.unused_ops)
        types = "".join(f"case {TFLITE_TYPES[name]}:" for name in unit.unused_types)
        return [f"-DFORGE_UNUSED_CASES={ops}", f"-DFORGE_UNUSED_TYPES={types}"]
    if library.optional_microkernels:
        tests = "".join(
            f'__builtin_strstr(name,"{word}")||'
            for word, types in library.optional_microkernels.items()
            if set(types) <= set(unit.unused_types)
        )
        return [f"-DFORGE_IS_UNUSED(name)={tests}0"]
    if library.is_typed(unit.file):
        kept = [f"-DFORGE_KEPT_TYPES={','.join(unit.kept_types)}"] * bool(unit.kept_types)
        return ["-include", f"{layout.PACKAGE}/{_KEPT_TYPES}", *kept]
    return [] if unit.selected is None else [selection_flag(unit.selected)]


def selection_flag(selected: Sequence[str]) -> str:
    return "-DFORGE_SELECTED=" + ",".join(map(templating.c_string, selected))


def add_flags(package: Package, target: Target, name: str) -> str:
    library = libraries()[name]
    visible = with_used(name)
    folders = [(library.source, folder) for folder in library.private_includes]
    folders += [(used.source, folder) for used in visible for folder in used.includes]
    folders = list(dict.fromkeys(folders))
    copts = [
        _OPTIMIZE[library.optimize],
        *(f"-I{path}" for folder in folders for path in layout.search_path(*folder)),
        *(f"-D{define}" for used in visible for define in used.defines),
        *_short_file_names(visible),
        *target.copts,
        *library.copts,
        *(library.elf_copts if target.format == "elf" else ()),
    ]
    inputs = [label for folder in folders for label in changeable_headers(*folder)]
    for used in used_by(name):
        inputs += generated_headers(package, used)
    return package.add_rule(
        "forge_flags",
        f"{target.name}/flags/{name}",
        toolchain=f"{target.name}/toolchain",
        copts=copts,
        inputs=sorted(set(inputs)),
        header=library.header and f"{NATIVE_SOURCE}/{library.header}",
        precompiled=library.precompiled and add_flags(package, target, library.precompiled),
        all_cxx=library.language == "c++",
    )


def _short_file_names(visible: Iterable[Library]) -> list[str]:
    """Log messages hold __FILE__, so its prefix would be stored many times."""
    sources = dict.fromkeys(used.source for used in visible)
    roots = (root for source in sources for root in layout.search_path(source, "."))
    return [f"-fmacro-prefix-map={root}/=" for root in roots]


@cache
def changeable_headers(source: str, folder: str) -> tuple[str, ...]:
    """The headers that we own, which Bazel must watch."""
    if source == NATIVE_SOURCE:
        paths = [str(path.relative_to(NATIVE)) for path in (NATIVE / folder).rglob("*")]
        paths = [path for path in paths if (NATIVE / path).is_file()]
    else:
        paths = [
            path for path in patched_paths(source) if PurePosixPath(path).is_relative_to(folder)
        ]
    headers = filter(layout.is_header, paths)
    return tuple(sorted(layout.label_of(f"{source}/{path}") for path in headers))


def _add_unity(package: Package, target: Target, name: str, units: list[Unit], flags: str) -> str:
    labels = [layout.label_of(unit.file) for unit in units]
    text = templating.render(
        "bazel/unity.j2",
        paths=[f"{layout.PACKAGE}/{label}" for label in labels],
        clashing_names=libraries()[name].clashing_names,
    )
    suffix = PurePosixPath(units[0].file).suffix
    return package.add_rule(
        "forge_object",
        f"{target.name}/objects/{name}",
        src=package.add_file(f"unity/{name}{suffix}", text),
        flags=flags,
        copts=["-iquote."],
        inputs=labels,
    )
