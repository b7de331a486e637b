"""Rewrites the file lists and the kernel index under tflite_forge/data/.

Run it from the checkout as `.venv/bin/python -m scripts.regenerate_index` after a change to a
source pin, to data/libraries/, or to which functions a file under native/ or a patch calls.
"""

import msgspec

from scripts.indexing.assemble import assemble
from scripts.indexing.file_lists import files_of
from scripts.indexing.survey import compile_everything
from tflite_forge.bundled_data import DATA
from tflite_forge.errors import ForgeError
from tflite_forge.plan.catalogue import libraries
from tflite_forge.plan.index import FILE_LISTS_NAME, INDEX_NAME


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
    write_file_lists()
    index = assemble(compile_everything())
    (DATA / INDEX_NAME).write_bytes(one_entry_per_line(msgspec.structs.asdict(index)))
    print(f"Indexed {len(index.tensorflow_ops)} TensorFlow ops in {len(index.files)} files.")


if __name__ == "__main__":
    try:
        main()
    except ForgeError as error:
        raise SystemExit(str(error)) from None
