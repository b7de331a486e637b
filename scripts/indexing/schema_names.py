"""Reads the enums of the model schema, and TensorFlow's data types, from the pinned source."""

import re
from pathlib import Path

import msgspec

from tflite_forge.fetch.sources import source_path
from tflite_forge.models.schema import Schema


def schema_tables() -> dict[str, object]:
    """The content of schema.json."""
    root = source_path("tensorflow") / "tensorflow"
    model_schema = _without_comments(root / "compiler/mlir/lite/schema/schema.fbs")
    conversions = _without_comments(root / "lite/core/api/flatbuffer_conversions.cc")
    data_types = _enum(_without_comments(root / "core/framework/types.proto"), "DataType")
    # A type that ConvertTensorType lacks cannot be loaded, even if the schema has it.
    loaded = dict(re.findall(r"case TensorType_(\w+):\s*\*type = (kTfLite\w+);", conversions))
    tensor_types = _enum(model_schema, "TensorType")
    quantizations = re.findall(r"\w+", _body(model_schema, "union QuantizationDetails"))
    names = Schema(
        builtin_ops=_enum(model_schema, "BuiltinOperator"),
        tensor_types={number: name.lower() for number, name in tensor_types.items()},
        c_types={name.lower(): loaded[name] for name in tensor_types.values() if name in loaded},
        quantizations=dict(enumerate(quantizations, start=1)),
        tensorflow_types={n: name for n, name in data_types.items() if not name.endswith("_REF")},
    )
    return dict(msgspec.to_builtins(names, str_keys=True))


def _without_comments(path: Path) -> str:
    return re.sub(r"//.*", "", path.read_text())


def _body(text: str, declaration: str) -> str:
    found = re.search(rf"\b{declaration}\b[^{{]*\{{([^}}]*)\}}", text)
    if not found:
        raise SystemExit(f"TensorFlow no longer has `{declaration}`. Update {__name__}.")
    return found[1]


def _enum(text: str, name: str) -> dict[int, str]:
    members = re.findall(r"(\w+)\s*=\s*(\d+)", _body(text, f"enum {name}"))
    return {int(number): member for member, number in members}
