"""Opens model files. Weights are mapped and never read, so size costs nothing."""

import mmap
import struct
from collections.abc import Iterable
from pathlib import Path

from tflite_forge.errors import InputError
from tflite_forge.models.model import Model
from tflite_forge.models.recognise import BUNDLE_SUFFIXES, TASK_WITHOUT_OPS, describe_stray_model

_IDENTIFIER = b"TFL3"
_START_BYTES = 1 << 16  # enough to see past the padding of a bundle
# What flatbuffers' accessors raise when an offset or a length is wrong.
_DAMAGE = (struct.error, ValueError, IndexError, TypeError, KeyError, OverflowError)


def find_models(paths: Iterable[Path]) -> list[Path]:
    """The files, and the .tflite files under the folders, each once."""
    found: dict[Path, None] = {}
    for path in paths:
        files = [path]
        if path.is_dir():
            files = _files_under(path, (".tflite",))
            if not files:
                raise InputError(f"{path}: this folder has no .tflite file.{_instead(path)}")
        found |= dict.fromkeys(file.resolve() for file in files)
    return list(found)


def _files_under(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    # macOS leaves a "._" file beside each file that it copies to another kind of disk.
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in suffixes and not path.name.startswith("._") and path.is_file()
    )


def _instead(folder: Path) -> str:
    """What a folder without models does hold."""
    if (folder / "saved_model.pb").exists():
        return " It is a SavedModel: convert it first."
    for bundle in _files_under(folder, BUNDLE_SUFFIXES)[:1]:
        try:
            read_model(bundle)
        except InputError as error:
            return f"\n{error}"
        return f" {bundle} is a TFLite model under another name. Pass that file."
    return ""


def read_model(path: Path) -> Model:
    from tflite_forge.models.flatbuffer import FlatbufferReader, NoSubgraphError

    if not path.is_file():
        raise InputError(f"{path}: there is no such model file. Check the path.")
    with path.open("rb") as stream:
        start = stream.read(_START_BYTES)
        if start[4:8] != _IDENTIFIER:
            raise _not_a_model(path, describe_stray_model(path, start))
        mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    is_task = path.suffix.lower() == ".task"
    try:
        model = FlatbufferReader(path, mapped).read()
    except _DAMAGE as error:
        if is_task and isinstance(error, NoSubgraphError):
            raise _not_a_model(path, TASK_WITHOUT_OPS) from None
        raise InputError(
            f"{path}: the model is cut short or corrupt ({error}). Download or convert it again."
        ) from error
    if is_task and not model.used_codes:
        raise _not_a_model(path, TASK_WITHOUT_OPS)
    return model


def _not_a_model(path: Path, what: str) -> InputError:
    return InputError(f"{path}: not a TFLite model. It is {what}")
