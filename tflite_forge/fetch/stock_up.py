"""Fills a folder with all that any build on this kind of host can need."""

import sys
import tarfile
from importlib import metadata
from pathlib import Path
from threading import Event

import msgspec

from tflite_forge import process
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import conda, offline
from tflite_forge.fetch.content import content_hash
from tflite_forge.fetch.download import OriginError, download
from tflite_forge.fetch.pins import CondaPackage, source_pins, tool_pins
from tflite_forge.fetch.sources import fetch_sources, source_path
from tflite_forge.fetch.tools import host, listing_name, packages_of
from tflite_forge.fetch.unpack import unpacked_files
from tflite_forge.fetch.watch import Watch, bars
from tflite_forge.files import claim, sha256_of, staged, write_if_changed

_FOR_A_CHECKOUT = ("hatchling", "editables")


def stock_up(folder: Path) -> None:
    claim(folder, "holds files that `fetch` did not write. Give an empty folder.")
    stock_sources(folder)
    for name in filter(_is_for_users, tool_pins()):
        stock_tool(folder, name)
    needed = [each for each in metadata.requires("tflite-forge") or () if "extra ==" not in each]
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet"]
    process.run([*pip, f"--wheel-dir={folder / offline.WHEELS}", *needed, *_FOR_A_CHECKOUT])


def stock_sources(folder: Path) -> None:
    """One archive for each source, of only the files that it keeps."""
    fetch_sources(source_pins())
    for name, pin in source_pins().items():
        files = dict(unpacked_files(source_path(name)))
        if content_hash({path: sha256_of(file) for path, file in files.items()}) != pin.content:
            raise ForgeError(
                f"{source_path(name)} has changed since it was fetched. "
                "Remove that folder, and run the command again."
            )
        with (
            staged(folder / offline.SOURCES / offline.archive_name(name)) as partial,
            tarfile.open(partial, "w:gz", compresslevel=3) as archive,
        ):
            for path, file in files.items():
                entry = tarfile.TarInfo(f"{name}/{path}")
                entry.size = file.stat().st_size
                with file.open("rb") as content:
                    archive.addfile(entry, content)


def stock_tool(folder: Path, name: str) -> None:
    packages = packages_of(name)
    write_if_changed(folder / offline.TOOLS / listing_name(name), msgspec.json.encode(packages))
    with bars() as progress:
        for package in packages:
            path = folder / offline.TOOLS / package.file_name
            if not (path.is_file() and sha256_of(path) == package.sha256):
                _download_package(package, path, Watch(progress, package.file_name, Event()))


def _download_package(package: CondaPackage, path: Path, watch: Watch) -> None:
    with staged(path) as partial:
        try:
            download(conda.url_of(package), partial, watch, package.size)
            if sha256_of(partial) != package.sha256:
                raise OriginError("what it sent does not have the pinned SHA-256")
        except OriginError as error:
            raise ForgeError(
                f"Could not download {package.file_name} from conda-forge: {error}. "
                "Check the network, and run the command again."
            ) from error


def _is_for_users(tool: str) -> bool:
    return not tool.startswith("test-") and (tool != "qemu-aarch64" or host() == "linux-64")
