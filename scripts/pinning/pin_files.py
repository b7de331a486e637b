"""Rewrites data/sources.yaml and data/source_blocks.json."""

from collections.abc import Mapping

import msgspec

from tflite_forge.bundled_data import DATA
from tflite_forge.fetch.block_tables import FILE_NAME, BlockTable, block_tables
from tflite_forge.fetch.pins import source_pins
from tflite_forge.files import write_if_changed


def write_tables(changes: Mapping[str, BlockTable | None]) -> None:
    """One line for each source, so that a change to one shows as that."""
    tables = {**block_tables(), **changes}
    lines = [
        b'"%s":%s' % (name.encode(), msgspec.json.encode(table))
        for name in source_pins()
        if (table := tables.get(name))
    ]
    write_if_changed(DATA / FILE_NAME, b"{\n" + b",\n".join(lines) + b"\n}\n")
    block_tables.cache_clear()
