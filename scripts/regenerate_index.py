"""Rewrites the schema's names, the file lists and the kernel index under tflite_forge/data/.

Run it from the checkout as `.venv/bin/python -m scripts.regenerate_index` after a change to a
source pin, to data/libraries/, or to which functions a file under native/ or a patch calls.
"""

import msgspec

from scripts.indexing.assemble import assemble
from scripts.indexing.file_lists import files_of
from scripts.indexing.op_attributes import op_attribute_tables
from scripts.indexing.schema_names import schema_tables
from scripts.indexing.survey import compile_everything
from tflite_forge.bundled_data import DATA
from tflite_forge.errors import ForgeError
from tflite_forge.fetch.pins import source_pins
from tflite_forge.fetch.sources import fetch_sources
from tflite_forge.models.schema import SCHEMA_NAME
from tflite_forge.plan.catalogue import libraries
from tflite_forge.plan.index import FILE_LISTS_NAME, INDEX_NAME
from tflite_forge.plan.op_attributes import OP_ATTRIBUTES_NAME


def one_entry_per_line(tables: dict[str, object]) -> bytes:
    """JSON whose diffs can be read."""
    encode = msgspec.json.encode
    blocks = []
    for name, table in tables.items():
        if isinstance(table, dict):
            entries = (encode(key) + b":" + encode(value) for key, value in table.items())
            blocks.append(b"%s:{\n%s}" % (encode(name), b",\n".join(entries)))
        else:
            assert isinstance(table, list | tuple)
            blocks.append(b"%s:[\n%s]" % (encode(name), b",\n".join(map(encode, table))))
    return b"{\n%s\n}\n" % b",\n".join(blocks)


def write_file_lists() -> None:
    lists: dict[str, object] = {name: files_of(library) for name, library in libraries().items()}
    (DATA / FILE_LISTS_NAME).write_bytes(one_entry_per_line(lists))


def main() -> None:
    fetch_sources({library.source for library in libraries().values()} & source_pins().keys())
    (DATA / SCHEMA_NAME).write_bytes(one_entry_per_line(schema_tables()))
    write_file_lists()
    index = assemble(compile_everything())
    (DATA / INDEX_NAME).write_bytes(one_entry_per_line(msgspec.structs.asdict(index)))
    (DATA / OP_ATTRIBUTES_NAME).write_bytes(one_entry_per_line(op_attribute_tables(index)))
    print(f"Indexed {len(index.tensorflow_ops)} TensorFlow ops in {len(index.files)} files.")


if __name__ == "__main__":
    try:
        main()
    except ForgeError as error:
        raise SystemExit(str(error)) from None
