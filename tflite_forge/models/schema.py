"""The names that our TensorFlow gives to the numbers in a model. Generated with the index."""

from functools import cache

import msgspec

from tflite_forge import bundled_data

SCHEMA_NAME = "schema.json"


class Schema(msgspec.Struct, frozen=True, kw_only=True):
    builtin_ops: dict[int, str]  # some of these have no kernel
    tensor_types: dict[int, str]  # such as float32
    c_types: dict[str, str]  # each tensor type's name in the C API, such as kTfLiteFloat32
    quantizations: dict[int, str]  # the kinds beside the usual scale and zero point
    tensorflow_types: dict[int, str]  # such as DT_FLOAT

    # A number that is too new keeps a name, so that a later release can read it from an op list.
    def builtin_op(self, number: int) -> str:
        return self.builtin_ops.get(number, f"UNKNOWN_{number}")

    def tensor_type(self, number: int) -> str:
        return self.tensor_types.get(number, f"unknown_{number}")

    def tensorflow_type(self, number: int) -> str:
        return self.tensorflow_types.get(number, f"DT_UNKNOWN_{number}")


def tensors_of_type(name: str) -> str:
    """For messages."""
    return f"tensors of type {name.removeprefix('unknown_')}"


@cache
def schema() -> Schema:
    return bundled_data.load(SCHEMA_NAME, Schema)
