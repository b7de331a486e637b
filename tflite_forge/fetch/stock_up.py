"""Fills a folder with every archive that any build on this kind of host can need."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import metadata
from pathlib import Path

import msgspec
from rich.progress import track

from tflite_forge import console, process
from tflite_forge.fetch import conda, offline
from tflite_forge.fetch.download import Pinned, download, download_first
from tflite_forge.fetch.pins import source_pins, tool_pins
from tflite_forge.fetch.tools import host, listing_name, packages_of
from tflite_forge.files import claim, sha256_of, staged, write_if_changed

_FOR_A_CHECKOUT = ("hatchling", "editables")


def stock_up(folder: Path) -> None:
    claim(folder, "holds files that `fetch` did not write. Give an empty folder.")
    wanted: dict[Path, tuple[Pinned, Callable[..., None]]] = {
        folder / offline.SOURCES / pin.file_name: (pin, partial(download, pin))
        for pin in source_pins().values()
    }
    for name in filter(_is_for_users, tool_pins()):
        packages = packages_of(name)
        write_if_changed(folder / offline.TOOLS / listing_name(name), msgspec.json.encode(packages))
        for each in packages:
            get = partial(download_first, [conda.url_of(each)], each, remedy="Check the network.")
            wanted[folder / offline.TOOLS / each.file_name] = (each, get)
    for path, (pin, fetch) in track(wanted.items(), "Fetching", console=console.err):
        if not (path.is_file() and sha256_of(path) == pin.sha256):
            with staged(path) as partial_file:
                fetch(partial_file, lambda _: None)
    needed = [each for each in metadata.requires("tflite-forge") or () if "extra ==" not in each]
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet"]
    process.run([*pip, f"--wheel-dir={folder / offline.WHEELS}", *needed, *_FOR_A_CHECKOUT])


def _is_for_users(tool: str) -> bool:
    return not tool.startswith("test-") and (tool != "qemu-aarch64" or host() == "linux-64")
