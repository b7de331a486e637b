"""Source trees: unpacked once, and never changed afterwards."""

from collections.abc import Iterable
from pathlib import Path

from tflite_forge.fetch import cache
from tflite_forge.fetch.pins import source_folder_name


def source_path(name: str) -> Path:
    return cache.area("sources") / source_folder_name(name)


def fetch_source(name: str) -> Path:
    fetch_sources([name])
    return source_path(name)


def fetch_sources(names: Iterable[str]) -> None:
    if missing := {name: path for name in names if not (path := source_path(name)).is_dir()}:
        # Imported late, because a build with a full cache has no use for the network's libraries.
        from tflite_forge.fetch.filling import fill

        fill(missing)
