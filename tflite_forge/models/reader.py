"""Opens model files. Weights are mapped and never read, so size costs nothing."""

import mmap
import struct
from collections.abc import Iterable
from pathlib import Path

from tflite_forge.errors import InputError
from tflite_forge.models.model import Model
from tflite_forge.models.recognise import describe_stray_file

_IDENTIFIER = b"TFL3"
# What flatbuffers' accessors raise when an offset or a length is wrong.
_DAMAGE = (struct.error, ValueError, IndexError, TypeError, KeyError, OverflowError)


def find_models(paths: Iterable[Path]) -> list[Path]:
    """The files, and the .tflite files under the folders, each once."""
    found: dict[Path, None] = {}
    for path in paths:
        files = [path]
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if _is_model_name(file))
            if not files:
                saved_model = (path / "saved_model.pb").exists()
                hint = " It is a SavedModel: convert it first." if saved_model else ""
                raise InputError(f"{path}: this folder has no .tflite file.{hint}")
        found |= dict.fromkeys(file.resolve() for file in files)
    return list(found)


def _is_model_name(path: Path) -> bool:
    # macOS leaves a "._" file beside each file that it copies to another kind of disk.
    return path.suffix.lower() == ".tflite" and not path.name.startswith("._") and path.is_file()


def read_model(path: Path) -> Model:
    from tflite_forge.models.flatbuffer import FlatbufferReader

    if not path.is_file():
        raise InputError(f"{path}: there is no such model file. Check the path.")
    with path.open("rb") as stream:
        start = stream.read(64)
        if start[4:8] != _IDENTIFIER:
            what = describe_stray_file(start) or "missing the TFL3 mark. Pass a .tflite file."
            raise InputError(f"{path}: not a TFLite model. It is {what}")
        mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    try:
        return FlatbufferReader(path, mapped).read()
    except _DAMAGE as error:
        raise InputError(
            f"{path}: the model is cut short or corrupt ({error}). Download or convert it again."
        ) from error
