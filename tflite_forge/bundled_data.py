"""Reads the tables under data/ into typed values."""

import msgspec

from tflite_forge.locations import PACKAGE

DATA = PACKAGE / "data"


def load[T](name: str, kind: type[T]) -> T:
    decode = msgspec.json.decode if name.endswith(".json") else msgspec.yaml.decode
    return decode((DATA / name).read_bytes(), type=kind)
