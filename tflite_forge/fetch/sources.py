"""Source trees: unpacked once, and never changed afterwards."""

import os
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from tflite_forge.fetch import cache
from tflite_forge.fetch.pins import source_folder_name, source_pins
from tflite_forge.fetch.unpack import unpack


def source_path(name: str) -> Path:
    return cache.area("sources") / source_folder_name(name)


def fetch_source(name: str) -> Path:
    fetch_sources([name])
    return source_path(name)


def fetch_sources(names: Iterable[str]) -> None:
    missing = [name for name in set(names) if not source_path(name).is_dir()]
    if missing:
        _fetch_all(sorted(missing, key=lambda name: -source_pins()[name].size))


def _fetch_all(names: list[str]) -> None:
    from rich.progress import BarColumn, DownloadColumn, Progress

    from tflite_forge import console
    from tflite_forge.fetch.download import download

    progress = Progress("{task.description}", BarColumn(), DownloadColumn(), console=console.err)
    stopping = Event()

    def fetch(name: str) -> None:
        pin, destination = source_pins()[name], source_path(name)
        bar = progress.add_task(f"Fetching {name} {pin.version}", total=pin.size)

        def on_progress(received: int) -> None:
            if stopping.is_set():
                raise KeyboardInterrupt
            progress.update(bar, completed=received)

        # One name under the lock, so that the next run clears what a killed one left.
        scratch = destination.with_name(f".{destination.name}.partial")
        with cache.lock_for(destination):
            if not destination.is_dir():
                shutil.rmtree(scratch, ignore_errors=True)
                scratch.mkdir()
                try:
                    download(pin, scratch / "archive", on_progress)
                    unpack(pin, scratch / "archive", scratch / "tree")
                    (scratch / "tree").rename(destination)
                finally:
                    shutil.rmtree(scratch)
        on_progress(pin.size)

    with progress, ThreadPoolExecutor(min(4, (os.cpu_count() or 1) + 1)) as pool:
        try:
            list(pool.map(fetch, names))
        finally:
            stopping.set()
