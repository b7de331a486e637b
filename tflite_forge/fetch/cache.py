"""The folders of the per-user cache."""

from pathlib import Path
from typing import Literal

from filelock import FileLock

from tflite_forge.locations import cache_root

Area = Literal["sources", "tools", "objects", "workspaces", "runtimes"]


def area(name: Area) -> Path:
    return cache_root() / name


def lock_for(entry: Path) -> FileLock:
    """Keeps two processes from filling one entry at once."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(entry.with_name(f".{entry.name}.lock"))
