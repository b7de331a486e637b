"""dist/. A ledger lists what we wrote there, so that nothing else is ever replaced or deleted."""

import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

import msgspec

from tflite_forge.errors import InputError
from tflite_forge.fetch import cache
from tflite_forge.files import Symlink, create, fingerprint_of, write_if_changed

_LEDGER = ".tflite-forge.json"
_STAGING = ".tflite-forge-staging"

# The files of each top-level folder, relative to that folder.
Ledger = dict[str, list[str]]


def replace_folder(out: Path, folder: str, files: Mapping[str, bytes]) -> None:
    """Makes `files` our whole content of out/folder.

    The last file marks the folder as complete: it is removed first and written last.
    """
    with _ledger(out) as ledger:
        _replace(out, ledger, [folder], {folder: files})


def replace_everything(out: Path, folders: Mapping[str, Mapping[str, bytes]]) -> None:
    """Makes `folders` all that is ours in `out`. The last is removed first and written last."""
    with _ledger(out) as ledger:
        _replace(
            out, ledger, [*(name for name in ledger if name not in folders), *folders], folders
        )


def _replace(
    out: Path, ledger: Ledger, old: list[str], new: Mapping[str, Mapping[str, bytes]]
) -> None:
    ours = {folder: ledger.get(folder, []) for folder in old}
    added = {folder: sorted(files.keys() - set(ours[folder])) for folder, files in new.items()}
    for path in (out / folder / name for folder, names in added.items() for name in names):
        if path.is_symlink() or path.exists():
            raise InputError(
                f"{path} exists, and tflite-forge did not write it. Move it, or pass --out."
            )
    contents = {out / f / name: data for f, files in new.items() for name, data in files.items()}
    staging = out / _STAGING
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    try:
        # A full disk shows itself here, while the old files are still whole.
        for number, content in enumerate(contents.values()):
            create(staging / str(number), content)
        _save(out, ledger | {folder: [*names, *ours[folder]] for folder, names in added.items()})
        for folder in reversed(old):
            _delete(out / folder, reversed(ours[folder]))
        for number, path in enumerate(contents):
            path.parent.mkdir(parents=True, exist_ok=True)
            (staging / str(number)).replace(path)
        others = {folder: names for folder, names in ledger.items() if folder not in old}
        _save(out, others | {folder: list(files) for folder, files in new.items()})
    finally:
        shutil.rmtree(staging)


def read_folders(out: Path) -> dict[str, dict[str, bytes]]:
    """All that we wrote, in the form that replace_folder takes."""

    def read(path: Path) -> bytes:
        return Symlink(bytes(path.readlink())) if path.is_symlink() else path.read_bytes()

    with _ledger(out) as ledger:
        return {
            folder: {name: read(out / folder / name) for name in names}
            for folder, names in ledger.items()
        }


def remove_folders(
    out: Path, folders: Iterable[str] | None = None, *, keep: Collection[str] = ()
) -> list[str]:
    """Removes our files from these folders, or from all. Returns those that had any."""
    with _ledger(out) as ledger:
        chosen = ledger if folders is None else folders
        removed = [name for name in chosen if name in ledger and name not in keep]
        for folder in removed:
            _delete(out / folder, reversed(ledger.pop(folder)))
            _save(out, ledger)
        return removed


@contextmanager
def _ledger(out: Path) -> Iterator[Ledger]:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Pass a folder to --out.")
    path = out / _LEDGER
    with cache.lock_for(cache.area("workspaces") / f"out-{fingerprint_of(str(out.resolve()))}"):
        try:
            ledger = msgspec.json.decode(path.read_bytes(), type=Ledger) if path.exists() else {}
            names = (PurePosixPath(f, name) for f, names in ledger.items() for name in names)
            if any(name.is_absolute() or ".." in name.parts for name in names):
                raise ValueError("it names a file outside the folder")
        except ValueError as error:
            raise InputError(f"{path} is damaged ({error}). Move {out} away.") from error
        yield ledger


def _save(out: Path, ledger: Ledger) -> None:
    if ledger:
        write_if_changed(out / _LEDGER, msgspec.json.encode(ledger, order="deterministic"))
    else:
        (out / _LEDGER).unlink()


def _delete(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in PurePosixPath(name).parents:
                (folder / parent).rmdir()
