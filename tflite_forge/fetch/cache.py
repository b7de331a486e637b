"""The folders of the per-user cache."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from filelock import FileLock

from tflite_forge.errors import ForgeError
from tflite_forge.files import fingerprint_of
from tflite_forge.locations import cache_root

Area = Literal["sources", "tools", "objects", "workspaces", "runtimes"]
_SHARED_FOLDER = Path("/var/tmp")


def area(name: Area) -> Path:
    root = cache_root()
    return root / name if str(root.resolve()).isascii() else _ascii_area(root, name)


def _ascii_area(root: Path, name: Area) -> Path:
    """Bazel garbles other letters in its own paths. Links serve for all but its workspaces."""
    home = _SHARED_FOLDER / f"tflite-forge-{os.getuid()}-{fingerprint_of(str(root))}"
    home.mkdir(mode=0o700, exist_ok=True)
    if home.lstat().st_uid != os.getuid():
        raise ForgeError(f"{home} is somebody else's. Set TFLITE_FORGE_CACHE to an ASCII path.")
    if name != "workspaces":
        (root / name).mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (home / name).symlink_to(root / name)
    return home / name


def lock_for(entry: Path) -> FileLock:
    """Keeps two processes from filling one entry at once."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(entry.with_name(f".{entry.name}.lock"))
