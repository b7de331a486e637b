"""Reads and rewrites data/sources.yaml and data/source_blocks.json."""

from collections.abc import Mapping
from typing import Any

import msgspec
import yaml

from tflite_forge import bundled_data
from tflite_forge.errors import InputError
from tflite_forge.fetch.block_tables import FILE_NAME, BlockTable, block_tables
from tflite_forge.fetch.pins import SourcePin, source_folder_name, source_pins
from tflite_forge.files import write_if_changed

_PINS = "sources.yaml"
_NOT_YET_KNOWN = {"size": 0, "sha256": "", "content": ""}


def drafts() -> dict[str, SourcePin]:
    """The pins, where a new one may lack what the script works out."""
    try:
        entries = bundled_data.load(_PINS, dict[str, dict[str, Any]])
        filled = {name: _NOT_YET_KNOWN | entry for name, entry in entries.items()}
        return msgspec.convert(filled, dict[str, SourcePin])
    except msgspec.MsgspecError as error:
        raise InputError(f"{bundled_data.DATA / _PINS}: {error}. Correct that entry.") from error


def write_values(name: str, values: Mapping[str, str | int], *, shared: bool = False) -> None:
    """Edits the text, to keep comments. `shared` values go where a `<<` takes them from."""
    path = bundled_data.DATA / _PINS
    text = path.read_text()
    for key, value in values.items():
        entry = _child(yaml.compose(text), name)
        if shared and not _child(entry, key):
            entry = _child(entry, "<<") or entry
        written = yaml.safe_dump(value, width=1 << 16).splitlines()[0]
        if old := _child(entry, key):
            if old.value != str(value):
                text = text[: old.start_mark.index] + written + text[old.end_mark.index :]
        else:
            first = entry.value[0][0].start_mark
            line = f"{key}: {written}\n{' ' * first.column}"
            text = text[: first.index] + line + text[first.index :]
    write_if_changed(path, text.encode())
    source_pins.cache_clear()
    source_folder_name.cache_clear()


def _child(mapping: Any, key: str) -> Any:
    return next((value for name, value in mapping.value if name.value == key), None)


def write_tables(changes: Mapping[str, BlockTable | None]) -> None:
    """One line for each source, so that a change to one shows as that."""
    tables = {**block_tables(), **changes}
    lines = [
        b'"%s":%s' % (name.encode(), msgspec.json.encode(table))
        for name in drafts()
        if (table := tables.get(name))
    ]
    write_if_changed(bundled_data.DATA / FILE_NAME, b"{\n" + b",\n".join(lines) + b"\n}\n")
    block_tables.cache_clear()
