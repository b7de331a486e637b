"""The names of TensorFlow's data types."""

# In the order of tensorflow/core/framework/types.proto.
_NAMES = (
    "INVALID", "FLOAT", "DOUBLE", "INT32", "UINT8", "INT16", "INT8", "STRING", "COMPLEX64",
    "INT64", "BOOL", "QINT8", "QUINT8", "QINT32", "BFLOAT16", "QINT16", "QUINT16", "UINT16",
    "COMPLEX128", "HALF", "RESOURCE", "VARIANT", "UINT32", "UINT64", "FLOAT8_E5M2",
    "FLOAT8_E4M3FN",
)  # fmt: skip
_NUMPY_NAMES = {"FLOAT": "float32", "DOUBLE": "float64", "HALF": "float16"}


def from_number(number: int) -> str:
    return f"DT_{_NAMES[number]}" if 0 <= number < len(_NAMES) else f"DT_UNKNOWN_{number}"


def familiar_name(data_type: str) -> str:
    """As NumPy spells it: float32 for DT_FLOAT."""
    name = data_type.removeprefix("DT_")
    return _NUMPY_NAMES.get(name, name.lower())


# Each type under the names that people use for it, in lower case.
SPELLINGS = {
    spelling: f"DT_{name}"
    for name in _NAMES[1:]
    for spelling in (f"dt_{name.lower()}", name.lower(), familiar_name(name))
}

# The tensor types of TFLite's schema, and their names in its C API.
TFLITE_TYPES = {
    name.lower(): f"kTfLite{name}"
    for name in (
        "Bool", "Complex64", "Complex128", "Float16", "Float32", "Float64", "Int4", "Int8", "Int16",
        "Int32", "Int64", "Resource", "String", "UInt8", "UInt16", "UInt32", "UInt64", "Variant",
    )
}  # fmt: skip
