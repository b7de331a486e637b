"""What `clean` removes."""

import os
import re
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import get_args

from filelock import Timeout

from tflite_forge import output_folder
from tflite_forge.build import bazel
from tflite_forge.fetch import cache
from tflite_forge.fetch.pins import source_pins, tool_pins
from tflite_forge.fetch.sources import source_path
from tflite_forge.fetch.tools import has_tool, tool_path
from tflite_forge.render.workspace import current_workspace, remove_package

# The cache folder may be one that the user chose, so only names that we would give are removed.
_OUR_ENTRY = re.compile(r"\.?([\w.+-]+-)?[0-9a-f]{12}(\.lock|(\.\d+)?\.partial)?|ac|cas|tmp")
_SECONDS_PER_DAY = 24 * 60 * 60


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
        if whole_cache or (objects and area == "objects"):
            for entry in _our_entries(area):
                _remove(entry)
            yield cache.area(area)


def trim(days: int) -> None:
    """Removes what has lain unused for that long, except the pinned tools and sources."""

    def is_old(path: Path) -> bool:
        log = path / bazel.LOG_NAME
        changed = (log if log.exists() else path).stat().st_mtime
        return time.time() - changed > days * _SECONDS_PER_DAY

    # Bazel renews the date of each object that it uses.
    for path in filter(is_old, cache.area("objects").glob("[ac]*/??/" + "[0-9a-f]" * 64)):
        path.unlink()
    pinned = {*map(source_path, source_pins()), *map(tool_path, tool_pins())}
    for area in ("sources", "tools", "workspaces", "runtimes"):
        for entry in _our_entries(area):
            if entry not in pinned and not entry.name.startswith(".") and is_old(entry):
                with suppress(Timeout), cache.lock_for(entry).acquire(blocking=False):
                    _remove(entry)


def _our_entries(area: cache.Area) -> list[Path]:
    return [entry for entry in cache.area(area).glob("*") if _OUR_ENTRY.fullmatch(entry.name)]


def _remove(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    # Bazel makes the folders of its outputs read-only.
    for parent, _, _ in os.walk(path):
        Path(parent).chmod(0o700)
    # An interrupted removal must not leave part of an entry under the entry's name.
    shutil.rmtree(path.rename(path.with_name(f".{uuid.uuid4().hex[:12]}.partial")))
