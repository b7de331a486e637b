"""Reads the names of each TensorFlow op's attributes from its REGISTER_OP."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tflite_forge.fetch.sources import source_path
from tflite_forge.fetch.tools import tool_path
from tflite_forge.locations import NATIVE
from tflite_forge.plan.catalogue import NATIVE_SOURCE, split_file
from tflite_forge.plan.index import Index

# These have functions that return an attribute's declaration, such as GetPaddingAttrString.
_HELPER_FILES = ("mirror_pad_mode.cc", "padding.cc", "tensor_format.cc")


def op_attribute_tables(index: Index) -> dict[str, object]:
    """The content of op_attributes.json: an entry for each op that can be built."""
    util = source_path("tensorflow") / "tensorflow/core/util"
    helper_text = "".join((util / name).read_text() for name in _HELPER_FILES)
    helpers = dict(re.findall(r'(\w+)\(\)\s*\{\s*return\s*"(\w+):', helper_text))
    files = {index.files[op.definition].path for op in index.tensorflow_ops.values()}
    chains = {op: chain for file in sorted(files) for op, chain in _definitions(_path(file))}
    if missing := sorted(index.tensorflow_ops.keys() - chains.keys()):
        raise SystemExit(f"No REGISTER_OP was found for {', '.join(missing)}. Update {__name__}.")
    return {
        "ops": {op: sorted(_attributes(op, chains[op], helpers)) for op in index.tensorflow_ops}
    }


def _path(file: str) -> Path:
    source, path = split_file(file)
    return (NATIVE if source == NATIVE_SOURCE else source_path(source)) / path


def _definitions(path: Path) -> Iterator[tuple[str, str]]:
    """Each op's name, and the code from its REGISTER_OP to the next."""
    # Without the headers, the file's own macros are expanded and REGISTER_OP is not.
    expanded = subprocess.run(
        [tool_path("clang") / "bin/clang-19", "-E", "-P", "-x", "c++", "-"],
        input=re.sub(r"(?m)^#\s*include.*", "", path.read_text()),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    _, *parts = re.split(r'\bREGISTER_(?:SYSTEM_)?OP\(\s*"(\w+)"\s*\)', expanded)
    return zip(parts[::2], parts[1::2], strict=True)


def _attributes(op: str, chain: str, helpers: dict[str, str]) -> Iterator[str]:
    for quote, word in re.findall(r'\.\s*Attr\(\s*("?)\s*(\w*)', chain):
        if not (word and quote) and word not in helpers:
            raise SystemExit(f"{op} has an attribute that {__name__} cannot read: {word}")
        yield word if quote else helpers[word]
