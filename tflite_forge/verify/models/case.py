"""case.json: inputs for a model, and the outputs that it must give. See docs/verifying.md."""

import base64
import json
import math
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from tflite_forge.errors import InputError
from tflite_forge.verify.models.wire import Call

MAX_ELEMENTS = 1 << 28


class Tolerance(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rtol: float = 1e-4
    atol: float = 1e-5
    int_atol: int = 0


class Generator(msgspec.Struct, frozen=True):
    seed: int
    low: float
    high: float

    def values(self, count: int) -> np.ndarray:
        """A linear congruential sequence, in closed form. uint32 arithmetic wraps as it must."""
        powers = np.cumprod(np.full(count, 1664525, np.uint32), dtype=np.uint32)
        sums = np.cumsum(powers, dtype=np.uint32) - powers + np.uint32(1)
        states = powers * np.uint32(self.seed % 2**32) + sums * np.uint32(1013904223)
        return self.low + (self.high - self.low) * ((states >> 8) / 2**24)


class Summary(msgspec.Struct, frozen=True):
    min: float
    max: float
    mean: float
    mean_abs: float
    stride: int
    samples: list[float]


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    dtype: str
    shape: tuple[int, ...]
    values: list[Any] | None = None
    encoding: Literal["base64"] | None = None
    generator: Generator | None = None
    summary: Summary | None = None

    def array(self) -> np.ndarray:
        if not 0 <= math.prod(self.shape) <= MAX_ELEMENTS:
            raise ValueError(f"the shape {self.shape} is negative or over {MAX_ELEMENTS} elements")
        if self.generator:
            reals = self.generator.values(math.prod(self.shape))
            flat = (reals if self.dtype.startswith("float") else np.floor(reals)).astype(self.dtype)
        elif self.values is None:
            raise ValueError("a tensor has no values")
        elif self.dtype == "string":
            decode = base64.b64decode if self.encoding else str.encode
            flat = np.array([decode(text) for text in self.values], object)
        elif self.dtype.startswith("complex"):
            flat = np.array([complex(*pair) for pair in self.values], self.dtype)
        else:
            flat = np.array(self.values, self.dtype)
        return flat.reshape(self.shape)


class Step(msgspec.Struct, frozen=True):
    signature: str | None = None
    inputs: dict[str, Value] = {}
    outputs: dict[str, Value] = {}

    def call(self) -> Call:
        return Call(self.signature, {name: value.array() for name, value in self.inputs.items()})


class Case(msgspec.Struct, frozen=True):
    steps: tuple[Step, ...]
    tolerance: Tolerance = Tolerance()
    nondeterministic: bool = False


def case_path(model: Path) -> Path | None:
    candidates = (model.with_suffix(".case.json"), model.with_name("case.json"))
    return next((path for path in candidates if path.is_file()), None)


def read_case(path: Path) -> Case:
    try:
        case = msgspec.convert(json.loads(path.read_bytes()), Case)
        for step in case.steps:
            step.call()
            for value in step.outputs.values():
                if not value.summary:
                    value.array()
    except (ValueError, TypeError, OverflowError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: not a valid case ({error}). See docs/verifying.md.") from error
    return case
