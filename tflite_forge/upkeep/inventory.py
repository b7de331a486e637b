"""What `doctor` reports."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from tflite_forge.build.jobs import GIB, job_count, memory_limit
from tflite_forge.config.ndk import installed_ndk, ndk_revision
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import cache
from tflite_forge.fetch.block_tables import download_size
from tflite_forge.fetch.pins import source_pins, tool_pins
from tflite_forge.fetch.sources import source_path
from tflite_forge.fetch.tools import has_tool, pinned_packages
from tflite_forge.locations import cache_root


def inventory() -> Iterator[tuple[str, str, str]]:
    def state(is_here: bool, size: int) -> str:
        amount = f" ({size / 1e6:.1f} MB)" if size else ""
        return "here" if is_here else f"missing; fetched when first needed{amount}"

    for name, tool in tool_pins().items():
        size = sum(package.size for package in pinned_packages(name))
        yield f"tool {name}", tool.version, state(has_tool(name), size)
    for name, source in source_pins().items():
        size = download_size([name])
        yield f"source {name}", source.version, state(source_path(name).is_dir(), size)
    try:
        ndk = installed_ndk()
        yield "NDK", ndk_revision(ndk) if ndk else "", str(ndk or "none; only 32-bit ABIs need one")
    except ForgeError as error:
        yield "NDK", "", str(error)
    yield "memory", "", f"{memory_limit() / GIB:.1f} GiB, for {job_count(None)} compiler(s) at once"
    existing = next(path for path in (cache_root(), *cache_root().parents) if path.exists())
    yield "cache", "", f"{cache_root()}, with {shutil.disk_usage(existing).free / GIB:.0f} GiB free"
    yield from ((f"cache of {folder.name}", "", size) for folder, size in cache_sizes())


def cache_sizes() -> Iterator[tuple[Path, str]]:
    for folder in map(cache.area, get_args(cache.Area)):
        files = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
        yield folder, f"{sum(file.lstat().st_size for file in files) / GIB:.2f} GiB"
