"""What a recipe returns, and the list of all recipes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

DEFAULT = "serving_default"


@dataclass
class Step:
    signature: str
    inputs: dict
    outputs: dict


@dataclass
class Made:
    model: bytes
    steps: list[Step]
    rtol: float = 1e-4
    atol: float = 1e-4
    int_atol: int = 0
    nondeterministic: bool = False


RECIPES: dict[str, Callable[[np.random.Generator], Made]] = {}


def recipe(function):
    """The function's name is the model's, and its docstring is the case's description."""
    RECIPES[function.__name__] = function
    return function


def noise(rng, *shape, scale=1.0):
    """Few digits keep the cases small."""
    return (rng.standard_normal(shape) * scale).round(2).astype(np.float32)
