"""The names of TensorFlow's data types."""

from tflite_forge.models.schema import schema

_NUMPY_NAMES = {"FLOAT": "float32", "DOUBLE": "float64", "HALF": "float16"}


def familiar_name(data_type: str) -> str:
    """As NumPy spells it: float32 for DT_FLOAT."""
    name = data_type.removeprefix("DT_")
    return _NUMPY_NAMES.get(name, name.lower())


# Each type under the names that people use for it, in lower case.
SPELLINGS = {
    spelling: name
    for name in schema().tensorflow_types.values()
    if name != "DT_INVALID"
    for spelling in (name.lower(), name.removeprefix("DT_").lower(), familiar_name(name))
}

# The tensor types that TFLite can load, and their names in its C API.
TFLITE_TYPES = schema().c_types
