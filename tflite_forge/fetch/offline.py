"""A folder of archives that takes the place of the network. The `fetch` command fills one."""

import os
from pathlib import Path

from tflite_forge.errors import ForgeError
from tflite_forge.fetch.pins import source_folder_name

VARIABLE = "TFLITE_FORGE_OFFLINE"
SOURCES, TOOLS, WHEELS = "sources", "tools", "wheels"


def is_chosen() -> bool:
    return bool(os.environ.get(VARIABLE))


def archive_name(source: str) -> str:
    return f"{source_folder_name(source)}.tar.gz"


def offline_file(kind: str, name: str) -> Path | None:
    """None unless the user chose to work offline."""
    if not (folder := os.environ.get(VARIABLE)):
        return None
    path = Path(folder, kind, name).absolute()
    if not path.is_file():
        raise ForgeError(
            f"{VARIABLE} is set, and there is no {path}. Fill that folder with this version's "
            "`fetch` command, on a machine of the same kind that has a network."
        )
    return path
