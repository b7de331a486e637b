"""Fills the folders of sources, each from the first origin that has its pinned content."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event

from tflite_forge import console
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import cache
from tflite_forge.fetch.block_tables import by_archive, download_size
from tflite_forge.fetch.download import NoAnswerError, OriginError
from tflite_forge.fetch.entries import Entries
from tflite_forge.fetch.origins import Origin, origins_of, remedy_for
from tflite_forge.fetch.pins import source_pins
from tflite_forge.fetch.unpack import unpack
from tflite_forge.fetch.watch import Watch, bars

_ARCHIVES_AT_ONCE = 3


def fill(folders: Mapping[str, Path]) -> None:
    """Sources of one archive go together, so that it is downloaded and decompressed once."""
    stopping = Event()
    out_of_reach: dict[str, str] = {}

    def fill_group(names: Sequence[str]) -> None:
        with ExitStack() as locks:
            # Every process locks in the order of the names, so none can wait for another forever.
            for name in names:
                locks.enter_context(cache.lock_for(folders[name]))
            if missing := {name: folders[name] for name in names if not folders[name].is_dir()}:
                watch = Watch(progress, _description(list(missing)), stopping)
                _try_origins(missing, watch, out_of_reach)

    groups = sorted(by_archive(folders), key=download_size, reverse=True)
    with bars() as progress:
        pool = ThreadPoolExecutor(_ARCHIVES_AT_ONCE)
        try:
            for done in as_completed([pool.submit(fill_group, names) for names in groups]):
                done.result()
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)


def _description(names: Sequence[str]) -> str:
    pin = source_pins()[names[0]]
    return f"{len(names)} sources of {pin.file_name}" if names[1:] else f"{names[0]} {pin.version}"


def _try_origins(folders: Mapping[str, Path], watch: Watch, out_of_reach: dict[str, str]) -> None:
    missing = dict(folders)
    failures: dict[str, list[str]] = {name: [] for name in folders}

    def report(names: Iterable[str]) -> str:
        return "\n".join(dict.fromkeys(line for name in names for line in failures[name]))

    for origin in origins_of(list(folders)):
        if wanted := {name: missing[name] for name in origin.pins if name in missing}:
            cause = _attempt(origin, wanted, watch, out_of_reach)
            for name, folder in wanted.items():
                if folder.is_dir():
                    del missing[name]
                else:
                    failures[name].append(f"  {origin.place}: {cause}")
        if not missing:
            if passed_over := report(folders):
                console.err.print(f"For {_description(list(folders))}, passed over\n{passed_over}")
            return
    pin = source_pins()[next(iter(missing))]
    raise ForgeError(
        f"Could not fetch {', '.join(missing)} ({pin.file_name}):\n"
        f"{report(missing)}\n{remedy_for(pin)}"
    )


def _attempt(
    origin: Origin, folders: Mapping[str, Path], watch: Watch, out_of_reach: dict[str, str]
) -> str:
    """Returns the cause for any of the sources that is still missing afterwards."""
    if origin.place in out_of_reach:
        return out_of_reach[origin.place]
    try:
        _take(origin, folders, watch)
    except OriginError as error:
        if isinstance(error, NoAnswerError):
            out_of_reach[origin.place] = str(error)
        return str(error)
    return "its files differ from the pinned content"


def _take(origin: Origin, folders: Mapping[str, Path], watch: Watch) -> None:
    """Puts in place each source that comes out as pinned."""
    pins = {name: origin.pins[name] for name in folders}
    with _scratch_for(list(folders.values())) as scratch:
        (scratch / "download").mkdir()
        entries = origin.read(list(pins), scratch / "download", watch)
        found = unpack(_stoppable(entries, watch), pins, scratch / "trees")
        for name, pin in pins.items():
            if found[name] == pin.content:
                (scratch / "trees" / name).rename(folders[name])


def _stoppable(entries: Entries, watch: Watch) -> Entries:
    for entry in entries:
        watch.check()
        yield entry


@contextmanager
def _scratch_for(folders: Sequence[Path]) -> Iterator[Path]:
    """Named after a locked source, so that the next run clears what a killed one left."""
    scratches = [folder.with_name(f".{folder.name}.partial") for folder in folders]
    for scratch in scratches:
        shutil.rmtree(scratch, ignore_errors=True)
    scratches[0].mkdir()
    try:
        yield scratches[0]
    finally:
        shutil.rmtree(scratches[0])
