"""What `doctor` reports and `clean` removes."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from tflite_forge import output_folder
from tflite_forge.build import bazel
from tflite_forge.build.jobs import GIB, job_count, memory_limit
from tflite_forge.config.ndk import installed_ndk, ndk_revision
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import cache
from tflite_forge.fetch.pins import source_pins, tool_pins
from tflite_forge.fetch.sources import source_path
from tflite_forge.fetch.tools import has_tool, tool_download_size
from tflite_forge.locations import cache_root
from tflite_forge.render.workspace import current_workspace, remove_package

# The cache folder may be one that the user chose, so only names that we would give are removed.
_OUR_ENTRY = re.compile(r"\.?([\w.+-]+-)?[0-9a-f]{12}(\.lock|(\.\d+)?\.partial)?|ac|cas|tmp")


def inventory() -> Iterator[tuple[str, str, str]]:
    def state(is_here: bool, size: int) -> str:
        return "here" if is_here else f"missing; fetched when first needed ({size / 1e6:.1f} MB)"

    for name, tool in tool_pins().items():
        try:
            yield f"tool {name}", tool.version, state(has_tool(name), tool_download_size(name))
        except ForgeError as error:
            yield f"tool {name}", tool.version, f"unavailable: {error}"
    for name, source in source_pins().items():
        yield f"source {name}", source.version, state(source_path(name).is_dir(), source.size)
    try:
        ndk = installed_ndk()
        yield "NDK", ndk_revision(ndk) if ndk else "", str(ndk or "none; only 32-bit ABIs need one")
    except ForgeError as error:
        yield "NDK", "", str(error)
    yield "memory", "", f"{memory_limit() / GIB:.1f} GiB, for {job_count(None)} compiler(s) at once"
    existing = next(path for path in (cache_root(), *cache_root().parents) if path.exists())
    yield "cache", "", f"{cache_root()}, with {shutil.disk_usage(existing).free / GIB:.0f} GiB free"
    for area in get_args(cache.Area):
        yield f"cache of {area}", "", f"{_bytes_under(cache.area(area)) / GIB:.2f} GiB"


def _bytes_under(folder: Path) -> int:
    files = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sum(file.lstat().st_size for file in files)


def clean(out: Path, *, objects: bool, whole_cache: bool) -> Iterator[Path]:
    yield from (out / folder for folder in output_folder.remove_folders(out))
    workspace = current_workspace()
    with workspace.lock():
        if workspace.package.exists() and workspace.state.exists() and has_tool("bazel"):
            bazel.shut_down(workspace)
        if remove_package(workspace):
            yield workspace.package
        _remove(workspace.state)
    for area in get_args(cache.Area):
        if not (whole_cache or (objects and area == "objects")):
            continue
        for entry in cache.area(area).glob("*"):
            if _OUR_ENTRY.fullmatch(entry.name):
                _remove(entry)
        yield cache.area(area)


def _remove(path: Path) -> None:
    if not path.is_dir():
        path.unlink(missing_ok=True)
        return
    # Bazel makes the folders of its outputs read-only.
    for parent, _, _ in os.walk(path):
        Path(parent).chmod(0o700)
    shutil.rmtree(path)
