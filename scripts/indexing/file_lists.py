"""Expands each library's globs, BUILD filegroups and CMake lists into files."""

import ast
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from tflite_forge.fetch.sources import fetch_source
from tflite_forge.fetch.unpack import UPSTREAM_SUFFIX
from tflite_forge.locations import NATIVE
from tflite_forge.plan.catalogue import (
    FLATBUFFER_SOURCE,
    NATIVE_SOURCE,
    PROTO_SOURCE,
    XLA_FOLDER,
    Library,
)

GENERATED_SUFFIXES = {".proto": ".pb.cc", ".fbs": "_generated.h"}
# The folders of the other Bazel repositories that TensorFlow's BUILD files name.
_REPOSITORIES = {"": "", "@xla": XLA_FOLDER, "@tsl": f"{XLA_FOLDER}/third_party/tsl"}


def files_of(library: Library) -> list[str]:
    if not (library.files or library.filegroups or library.cmake_lists):
        return []
    root = _root(library.source)
    paths: set[str] = set()
    for pattern in (each for braced in library.files for each in _expand_braces(braced)):
        found = {path.relative_to(root).as_posix() for path in root.glob(pattern)}
        if not found:
            raise SystemExit(f"{library.source}: no file matches {pattern}")
        paths |= found
    for label in library.filegroups:
        paths |= {path for path in filegroup(root, label) if path.endswith(".cc")}
    for name in library.cmake_lists:
        listing = re.search(r"SET\(PROD_\w+([^)]*)\)", (root / name).read_text())
        assert listing, name
        paths |= set(listing[1].split())
    excluded = [each for braced in library.exclude for each in _expand_braces(braced)]
    kept = (path for path in paths if not any(fnmatch(path, pattern) for pattern in excluded))
    return sorted(f"{library.source}/{_compiled_name(path)}" for path in kept)


def _root(source: str) -> Path:
    if source == NATIVE_SOURCE:
        return NATIVE
    return fetch_source("tensorflow" if source in (PROTO_SOURCE, FLATBUFFER_SOURCE) else source)


def _compiled_name(path: str) -> str:
    suffix = Path(path).suffix
    if suffix == ".proto":  # protoc names its output as other protos import it
        path = path.removeprefix(f"{XLA_FOLDER}/")
    return path.removesuffix(suffix) + GENERATED_SUFFIXES.get(suffix, suffix)


def _expand_braces(pattern: str) -> list[str]:
    braces = re.search(r"\{([^{}]*)\}", pattern)
    if not braces:
        return [pattern]
    options = (pattern.replace(braces[0], option, 1) for option in braces[1].split(","))
    return [each for option in options for each in _expand_braces(option)]


def filegroup(root: Path, label: str) -> Iterator[str]:
    repository, _, target = label.partition("//")
    if repository not in _REPOSITORIES:
        return
    package, _, name = target.partition(":")
    folder = root / _REPOSITORIES[repository] / package
    rules = _rules(folder)
    if name not in rules:
        if (folder / name).is_file():
            yield (folder / name).relative_to(root).as_posix()
        return
    for entry in _strings(folder, rules[name]):
        if entry.startswith("@"):
            yield from filegroup(root, entry)
        elif entry.startswith("//"):
            yield from filegroup(root, repository + entry)
        else:
            yield from filegroup(root, f"{repository}//{package}:{entry.lstrip(':')}")


@cache
def _rules(package: Path) -> dict[str, ast.expr]:
    """The sources of each rule. A BUILD file is valid Python syntax."""
    build_file = package / f"BUILD{UPSTREAM_SUFFIX}"
    rules = {}
    for node in ast.walk(ast.parse(build_file.read_text() if build_file.exists() else "")):
        if isinstance(node, ast.Call):
            named = {keyword.arg: keyword.value for keyword in node.keywords}
            if isinstance(name := named.get("name"), ast.Constant):
                rules[str(name.value)] = named.get("srcs") or named.get("actual") or ast.List([])
    return rules


def _strings(package: Path, node: ast.AST) -> Iterator[str]:
    """Every string in an expression, so all branches of a select(), with globs expanded."""
    if isinstance(node, ast.Constant):
        yield str(node.value)
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "glob":

        def matches(patterns: ast.AST) -> set[Path]:
            return {path for each in _strings(package, patterns) for path in package.glob(each)}

        found = matches(node.args[0]).difference(*(matches(each) for each in node.keywords))
        yield from (path.relative_to(package).as_posix() for path in found)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(package, child)
