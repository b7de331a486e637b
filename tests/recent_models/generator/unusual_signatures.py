"""Signatures whose outputs are missing, or sized by an input's value."""

import numpy as np
import tensorflow as tf
from ai_edge_litert import schema_py_generated as schema

from .builder import Model
from .converting import converted, traced
from .recipe import DEFAULT, Made, Step, noise, recipe


@recipe
def top_k_at_run_time(rng):
    """TOPK_V2 whose k is an input, from 0 to the whole row. Golden from the TensorFlow function."""

    def top(x, k):
        values, indices = tf.math.top_k(x, k)
        return {"values": values, "indices": indices}

    # No two values are equal, so the order is certain.
    calls = [
        (DEFAULT, {"x": rng.permutation(12).reshape(2, 6).astype(np.float32) - 4, "k": np.int32(k)})
        for k in (3, 1, 0, 6, 2)
    ]
    return converted({DEFAULT: traced(top, x=[2, 6], k=tf.TensorSpec([], tf.int32))}, calls)


@recipe
def no_outputs(rng):
    """A signature with no outputs that assigns a variable, and one that multiplies by it. Golden
    from NumPy."""
    model = Model()

    def variable(graph):
        handle = graph.tensor((), "resource")
        graph.builtin("VAR_HANDLE", [], [handle], schema.VarHandleOptionsT("", "stored"))
        return handle

    assign = model.signature("assign")
    assign.builtin("ASSIGN_VARIABLE", [variable(assign), assign.input("value", (4,))], [])
    read = model.signature("read")
    inputs = [read.then("READ_VARIABLE", [variable(read)], (4,)), read.input("x", (4,))]
    read.builtin("MUL", inputs, [read.output("y", (4,))], schema.MulOptionsT())

    steps = []
    for value, x in noise(rng, 2, 2, 4):
        steps += [Step("assign", {"value": value}, {}), Step("read", {"x": x}, {"y": value * x})]
    return Made(model.pack(), steps)
