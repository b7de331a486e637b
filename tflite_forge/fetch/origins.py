"""The places that may have a source's files, in the order in which they are tried."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from urllib.parse import quote, urlsplit

from msgspec.structs import replace

from tflite_forge import process
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import offline
from tflite_forge.fetch.block_tables import Span, blocks_of, tables_of
from tflite_forge.fetch.download import OriginError, download, download_parts
from tflite_forge.fetch.entries import Entries, entries_in_blocks, entries_of
from tflite_forge.fetch.pins import SourcePin, source_pins
from tflite_forge.fetch.watch import Watch

MIRROR_VARIABLE = "TFLITE_FORGE_DEBIAN_MIRROR"
SNAPSHOT_ARCHIVE = "https://snapshot.debian.org/file"


@dataclass(frozen=True)
class Origin:
    place: str  # for messages, so never a mirror's address, which may hold a password
    pins: Mapping[str, SourcePin]  # its sources, with the `strip` and `root` of its archive
    read: Callable[[Sequence[str], Path, Watch], Entries]  # given sources and an empty folder


def origins_of(names: Sequence[str]) -> Iterator[Origin]:
    """For sources that are pinned to one archive."""
    pins = {name: source_pins()[name] for name in names}
    first = pins[names[0]]
    if offline.is_chosen():
        for name, pin in pins.items():
            if path := offline.offline_file(offline.SOURCES, offline.archive_name(name)):
                yield Origin(str(path), {name: _at_top(pin)}, partial(_from_disk, path))
    elif first.local:
        yield Origin(first.local, pins, partial(_from_disk, Path(first.local)))
    elif first.wheel:
        yield Origin("pip", pins, _from_pip)
    else:
        for place, url in mirror_urls(first):
            yield Origin(place, pins, partial(_from_debian, url))
        for name, pin in pins.items():
            if url := pin.upstream:
                host = str(urlsplit(url).hostname)
                yield Origin(host, {name: _at_top(pin)}, partial(_from_upstream, url))
        url = f"{SNAPSHOT_ARCHIVE}/{first.sha1}"
        yield Origin("Debian's snapshot archive", pins, partial(_from_debian, url))


def remedy_for(pin: SourcePin) -> str:
    if offline.is_chosen():
        return "Fill the folder again with the `fetch` command, and copy all of it."
    if pin.local:
        return "Pin the file again, with `python -m scripts.pin_sources`."
    if pin.wheel:
        return "Check the network, and the index that pip is set to use."
    return f"Check the network, or set {MIRROR_VARIABLE} to a Debian mirror that has {pin.debian}."


@cache
def machine_mirror() -> str | None:
    """The mirror that apt uses for the running Debian release."""
    if not shutil.which("apt-get"):
        return None
    release = platform.freedesktop_os_release()
    if release["ID"] != "debian":
        return None
    uris = process.run(["apt-get", "update", "--print-uris"], check=False).stdout
    suite = re.escape(release.get("VERSION_CODENAME", "sid"))
    found = re.search(rf"'(https?://\S+)/dists/{suite}/main/", uris)
    return found[1] if found else None


def mirror_urls(pin: SourcePin) -> Iterator[tuple[str, str]]:
    """Each mirror's name for messages, and the archive's address there."""
    if chosen := os.environ.get(MIRROR_VARIABLE, "").rstrip("/"):
        yield f"the mirror in {MIRROR_VARIABLE}", f"{chosen}/{quote(pin.debian)}"
    if (of_apt := machine_mirror()) and of_apt != chosen:
        yield "apt's mirror", f"{of_apt}/{quote(pin.debian)}"


def download_wheel(pin: SourcePin, empty_folder: Path) -> Path:
    name, version, python, _, platforms = pin.wheel.removesuffix(".whl").split("-")
    python = python.removeprefix("cp").replace("py3", "311")
    try:
        process.run([
            sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-cache-dir",
            "--only-binary=:all:", f"--python-version={python}", f"--dest={empty_folder}",
            f"--platform={platforms.split('.')[0]}", f"{name}=={version}",
        ])  # fmt: skip
    except ForgeError as error:
        raise OriginError(str(error)) from error
    return next(empty_folder.iterdir())


def _at_top(pin: SourcePin) -> SourcePin:
    """For an archive that holds this source alone, in one folder."""
    return replace(pin, strip=1, root="")


def _from_disk(archive: Path, _names: Sequence[str], _scratch: Path, _watch: Watch) -> Entries:
    if not archive.is_file():
        raise OriginError("there is no such file")
    return entries_of(archive)


def _from_debian(url: str, names: Sequence[str], scratch: Path, watch: Watch) -> Entries:
    pin = source_pins()[names[0]]
    archive = scratch / pin.file_name
    if tables := tables_of(names):
        parts = [Span(block.offset, block.offset + block.size) for block in blocks_of(tables)]
        download_parts(url, archive, watch, parts)
        return entries_in_blocks(archive, tables)
    download(url, archive, watch, pin.size)
    return entries_of(archive)


def _from_upstream(url: str, _names: Sequence[str], scratch: Path, watch: Watch) -> Entries:
    download(url, scratch / "upstream.tar", watch)
    return entries_of(scratch / "upstream.tar")


def _from_pip(names: Sequence[str], scratch: Path, watch: Watch) -> Entries:
    pin = source_pins()[names[0]]
    watch.expect(pin.size)
    wheel = download_wheel(pin, scratch)
    watch.advance(pin.size)
    return entries_of(wheel)
