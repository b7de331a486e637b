"""Completes entries of data/sources.yaml, writes their block tables, and checks our patches.

Edit an entry's `version`, its archive and what it keeps, then name it here. All sources of that
archive are pinned with it, and so is every new entry. Afterwards, run `scripts.regenerate_index`.
"""

import argparse
import hashlib
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from scripts.pinning.pin_files import drafts, write_tables, write_values
from scripts.pinning.whole_archive import tarball_of, whole_archive
from scripts.pinning.xz_survey import survey
from tflite_forge.errors import ForgeError, InputError, did_you_mean
from tflite_forge.fetch.block_tables import BlockTable, blocks_of
from tflite_forge.fetch.content import content_hash
from tflite_forge.fetch.entries import entries_of
from tflite_forge.fetch.pins import SourcePin, source_pins
from tflite_forge.fetch.sources import fetch_sources, source_path
from tflite_forge.fetch.unpack import unpack
from tflite_forge.files import sha256_of
from tflite_forge.render.patches import patched_contents

_LEAST_SAVING = 1_000_000  # bytes of download that make a table worth keeping


def pin_archive(archive: Path, pins: Mapping[str, SourcePin]) -> None:
    if not archive.is_file():
        raise InputError(f"There is no file {archive}. Give the path of the archive.")
    size, sha256 = archive.stat().st_size, sha256_of(archive)
    with archive.open("rb") as stream:
        sha1 = hashlib.file_digest(stream, "sha1").hexdigest()
    contents, tables = _read(archive, {n: replace(pin, sha256=sha256) for n, pin in pins.items()})
    if empty := [name for name in pins if contents[name] == content_hash({})]:
        raise InputError(
            f"{', '.join(empty)} would keep no file of {archive}. "
            "Correct `strip`, `root` or `keep` in sources.yaml."
        )
    for name, pin in pins.items():
        facts: dict[str, str | int] = {"size": size, "sha256": sha256}
        if pin.archive == pin.debian:
            facts["sha1"] = sha1
        write_values(name, facts, shared=not pin.local)
        write_values(name, {"content": contents[name]})
        print(f"{name}: {'the same' if contents[name] == pin.content else 'new'} content")
    saving = size - sum(block.size for block in blocks_of(tables.values()))
    write_tables({name: tables.get(name) if saving >= _LEAST_SAVING else None for name in pins})


def _read(
    archive: Path, pins: Mapping[str, SourcePin]
) -> tuple[dict[str, str], dict[str, BlockTable]]:
    first = next(iter(pins.values()))
    if first.archive == first.debian and first.debian.endswith(".tar.xz"):
        tables = survey(archive, pins)
        return {name: table.content for name, table in tables.items()}, tables
    with tempfile.TemporaryDirectory() as folder:
        return unpack(entries_of(archive), pins, Path(folder)), {}


def check(names: Sequence[str]) -> None:
    """Fetches the sources as a build would, so new content also tries its new table."""
    fetch_sources(names)
    for name in names:
        for notice in source_pins()[name].notices:
            if not (source_path(name) / notice).is_file():
                raise InputError(f"{name} has no {notice}. Correct `notices` in sources.yaml.")
        patched_contents(name)


def main(arguments: Sequence[str] | None = None) -> None:
    options = _options(arguments)
    for name in options.names:
        if name not in drafts():
            raise InputError(f"sources.yaml has no {name!r}.{did_you_mean(name, drafts())}")
    first = options.names[0]
    if options.local:
        write_values(first, {"local": str(tarball_of(options.local)), "strip": 1, "root": ""})
    if options.version:
        write_values(first, {"version": options.version})
    pins = drafts()
    archives = {p.archive for name, p in pins.items() if name in options.names or not p.content}
    for each in sorted(archives):
        group = {name: pin for name, pin in pins.items() if pin.archive == each}
        with tempfile.TemporaryDirectory() as folder:
            copy = options.archive if first in group else None
            pin_archive(copy or whole_archive(next(iter(group.values())), Path(folder)), group)
    check([name for name, pin in pins.items() if pin.archive in archives])


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m scripts.pin_sources", description=__doc__)
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument("--version", help="the source's new version")
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--archive", type=Path, help="a copy of the archive, to save its download")
    place.add_argument(
        "--local", type=Path, help="a tarball or git checkout to pin, for this machine alone"
    )
    options = parser.parse_args(arguments)
    if options.names[1:] and (options.version or options.archive or options.local):
        parser.error("--version, --archive and --local go with one NAME")
    return options


if __name__ == "__main__":
    try:
        main()
    except ForgeError as error:
        raise SystemExit(str(error)) from None
