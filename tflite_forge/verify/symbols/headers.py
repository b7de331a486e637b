"""Reads C headers as a target's preprocessor sees them."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tflite_forge import process
from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.files import create
from tflite_forge.locations import NATIVE

_CLANG = "bin/clang-19"


@dataclass(frozen=True)
class Declarations:
    required: dict[str, str] = field(default_factory=dict)  # each with its header
    permitted: set[str] = field(default_factory=set)
    broken: dict[str, str] = field(default_factory=dict)  # headers that do not compile alone


def read_declarations(
    headers: Mapping[str, bytes], triple: str, framework: str = ""
) -> Declarations:
    """`headers` are by their path under the include folder, which must not lead out of it."""
    return _read(tuple(sorted(headers.items())), triple, framework) if headers else Declarations()


# Each package holds the headers of the folder that it was made from.
@lru_cache(maxsize=64)
def _read(files: tuple[tuple[str, bytes], ...], triple: str, framework: str) -> Declarations:
    found, headers = Declarations(), dict(files)
    with TemporaryDirectory(prefix="tflite-forge-") as scratch:
        for name, text in headers.items():
            create(Path(scratch, name), text)
        if framework and not Path(scratch, framework).exists():
            Path(scratch, framework).symlink_to(".")  # for #include <Framework/header.h>
        language = "-xobjective-c" if "apple" in triple else "-xc"
        command: list[str | Path] = [fetch_tool("clang") / _CLANG, f"--target={triple}", language]
        command += ["-fsyntax-only", "-w", "-ffreestanding", "-nostdlibinc", "-I."]
        command += ["-isystem", NATIVE / "verify/include"]
        each_alone = [f"./{name}" for name in headers]
        if process.run([*command, *each_alone], cwd=Path(scratch), check=False).returncode:
            for name in headers:
                alone = process.run([*command, f"./{name}"], cwd=Path(scratch), check=False)
                if error := re.search(r"error: (.*)", alone.stderr):
                    found.broken[name] = error[1]
        sound = [
            part for name in headers if name not in found.broken for part in ("-include", name)
        ]
        dump = [*command, *sound, "-Xclang", "-ast-dump=json", "-"]
        _collect(process.run(dump, cwd=Path(scratch), check=False).stdout, found)
    return found


def _collect(dump: str, found: Declarations) -> None:
    current = ""

    def fill_in_file(node: dict[str, Any]) -> dict[str, Any]:
        # clang names a location's file only when it differs from the last location's.
        nonlocal current
        if "offset" in node:
            current = node.setdefault("file", current)
        return node

    for node in json.loads(dump or "{}", object_hook=fill_in_file).get("inner", ()):
        is_variable = node["kind"] == "VarDecl" and node.get("storageClass") == "extern"
        is_function = node["kind"] == "FunctionDecl" and node.get("storageClass") != "static"
        if (is_variable or is_function) and not node.get("isImplicit"):
            found.permitted.add(node["name"])
            if any(_is_export_mark(each) for each in node.get("inner", ())):
                location = node["loc"].get("expansionLoc", node["loc"])
                found.required[node["name"]] = location["file"].removeprefix("./")


def _is_export_mark(attribute: dict[str, Any]) -> bool:
    """What TFL_CAPI_EXPORT expands to."""
    if attribute["kind"] == "VisibilityAttr":
        return bool(attribute.get("visibility", "default") == "default")
    return attribute["kind"] in ("DLLImportAttr", "DLLExportAttr")
