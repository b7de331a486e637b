"""Inputs for a signature that has no case."""

import math
from collections.abc import Collection

import numpy as np

from tflite_forge.errors import InputError
from tflite_forge.models.model import Model, Tensor
from tflite_forge.models.overrides import InputOverrides
from tflite_forge.verify.models.case import MAX_ELEMENTS
from tflite_forge.verify.models.wire import Call


def generated_calls(
    model: Model, overrides: InputOverrides, skip: Collection[str | None] = ()
) -> list[Call]:
    random = np.random.default_rng(0)
    declared = model.entry_points()
    restores = {
        signature.key
        for signature in model.signatures
        if any(op.startswith("FlexRestore") for op in model.subgraphs[signature.subgraph].ops)
    }
    calls = [
        Call(
            key,
            {
                name: _values(model, t, declared[key][name].dtype, random)
                for name, t in inputs.items()
            },
        )
        for key, inputs in overrides.apply(model).entry_points().items()
        if key not in skip
    ]
    # A checkpoint can be restored only after it has been saved.
    return sorted(calls, key=lambda call: call.signature in restores)


def _values(
    model: Model, tensor: Tensor, stored_as: str, random: np.random.Generator
) -> np.ndarray:
    shape, dtype = tensor.shape, tensor.dtype
    is_text = "string" in (dtype, stored_as)
    if (
        not 0 <= math.prod(shape) <= MAX_ELEMENTS
        or (is_text and dtype != stored_as)
        or not (is_text or stored_as in np.sctypeDict)
    ):
        raise InputError(
            f"{model.path}: cannot make {dtype}{list(shape)} values for the {stored_as} input "
            f"{tensor.name}. Check --input-shape and --input-dtype, or write a case.json."
        )
    if is_text:
        return np.full(shape, b"generated text", object)
    values: np.ndarray
    if dtype.startswith(("float", "complex")):
        values = random.uniform(0.1, 1, shape)
    elif dtype in ("int8", "uint8", "int16"):
        values = random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape)
    else:
        values = np.zeros(shape)  # wider integers are mostly indices
    return np.asarray(values).astype(dtype).astype(stored_as)
