"""The attributes that our TensorFlow defines for each op. Generated with the index."""

from functools import cache

from tflite_forge import bundled_data

OP_ATTRIBUTES_NAME = "op_attributes.json"


@cache
def op_attributes() -> dict[str, frozenset[str]]:
    return bundled_data.load(OP_ATTRIBUTES_NAME, dict[str, dict[str, frozenset[str]]])["ops"]
