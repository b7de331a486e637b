"""Reads the tables under data/ into typed values."""

from typing import TypeVar

import msgspec

from tflite_forge.locations import PACKAGE

DATA = PACKAGE / "data"
T = TypeVar("T")


def load(name: str, kind: type[T]) -> T:
    decode = msgspec.json.decode if name.endswith(".json") else msgspec.yaml.decode
    return decode((DATA / name).read_bytes(), type=kind)
