"""The generated index: which file holds each kernel, and which other files it needs."""

from functools import cache
from typing import Literal

import msgspec

from tflite_forge import bundled_data

INDEX_NAME = "index.json"
FILE_LISTS_NAME = "library_files.json"


class Kernel(msgspec.Struct, frozen=True, array_like=True):
    """One registration of a TensorFlow kernel."""

    file: int  # a position in Index.files, as are all files below
    class_name: str
    types: dict[str, tuple[str, ...]]  # the types allowed for each constrained attribute


class TensorFlowOp(msgspec.Struct, frozen=True, omit_defaults=True):
    definition: int
    allowlisted: bool
    kernels: tuple[Kernel, ...]


class TfLiteOp(msgspec.Struct, frozen=True, array_like=True):
    file: int
    function: str  # with its namespace
    max_version: int
    min_version: int = 1


class IndexedFile(msgspec.Struct, frozen=True, array_like=True):
    path: str
    library: str
    includes: tuple[str, ...] = ()  # the sources whose headers it reads
    needs: tuple[int, ...] = ()  # what the code that we may call in it needs, however indirectly


class Index(msgspec.Struct, frozen=True, kw_only=True):
    files: tuple[IndexedFile, ...]
    tensorflow_ops: dict[str, TensorFlowOp]
    # Ops that we know of but cannot build: TensorFlow Text's, the converter's allowlist's, others.
    unavailable_ops: dict[str, Literal["text", "allowlisted", "desktop"]]
    builtin_ops: dict[str, TfLiteOp]
    custom_ops: dict[str, TfLiteOp]


@cache
def index() -> Index:
    return bundled_data.load(INDEX_NAME, Index)


@cache
def library_files() -> dict[str, tuple[str, ...]]:
    return bundled_data.load(FILE_LISTS_NAME, dict[str, tuple[str, ...]])
