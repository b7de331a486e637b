"""STABLEHLO_COMPOSITE ops. Every other op of these models is in a decomposition."""

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from .attention import attention, attention_inputs
from .builder import Model, byte_vector, flex_map
from .recipe import DEFAULT, Made, Step, noise, recipe


def add_composite(graph, name, inputs, outputs, decomposition, **attributes):
    packed = byte_vector(flex_map(**attributes))
    options = schema.StableHLOCompositeOptionsT(name, decomposition.index, packed)
    graph.builtin("STABLEHLO_COMPOSITE", inputs, outputs, options)


@recipe
def composite_rms_norm(rng):
    """A composite that runs as its decomposition, at two batch sizes. Golden from NumPy."""
    model, gain, epsilon = Model(), noise(rng, 8), 0.25
    rows, column = (-1, 8), (-1, 1)
    main, body = model.signature(), model.subgraph("rms_norm")
    inputs, outputs = [main.input("x", rows), main.constant(gain)], [main.output("y", rows)]
    add_composite(main, "odml.rms_norm", inputs, outputs, body, epsilon=epsilon)

    x, factor = body.input("x", rows), body.input("gain", gain.shape)
    squares = body.then("SQUARE", [x], rows)
    axis = body.constant(np.array([1], np.int32))
    mean = body.then("MEAN", [squares, axis], column, schema.ReducerOptionsT(keepDims=True))
    floor = body.constant(np.array([epsilon], np.float32))
    raised = body.then("ADD", [mean, floor], column, schema.AddOptionsT())
    normal = body.then("MUL", [x, body.then("RSQRT", [raised], column)], rows, schema.MulOptionsT())
    body.builtin("MUL", [normal, factor], [body.output("y", rows)], schema.MulOptionsT())

    steps = [
        Step(DEFAULT, {"x": x}, {"y": x / np.sqrt((x * x).mean(1, keepdims=True) + epsilon) * gain})
        for x in (noise(rng, 1, 8), noise(rng, 3, 8))
    ]
    return Made(model.pack(), steps)


@recipe
def composite_attention(rng):
    """The attention composite, which XNNPACK knows by name and builds from its own operators.
    Golden from NumPy."""
    model, scale = Model(), 0.7
    inputs = attention_inputs(rng, heads=2, key_heads=2)
    outputs = {"y": attention(**inputs, scale=scale)}
    main, body = model.signature(), model.subgraph("attention")
    name = "odml.scaled_dot_product_attention"
    add_composite(
        main, name, main.inputs_like(inputs), main.outputs_like(outputs), body, scale=scale
    )

    query, key, value, mask = body.inputs_like(inputs)
    swap = body.constant(np.array([0, 2, 1, 3], np.int32))
    query = body.then("TRANSPOSE", [query, swap], (1, 2, 3, 4))
    key, value = (body.then("TRANSPOSE", [t, swap], (1, 2, 5, 4)) for t in (key, value))
    shape = (1, 2, 3, 5)
    scores = body.then("BATCH_MATMUL", [query, key], shape, schema.BatchMatMulOptionsT(adjY=True))
    factor = body.constant(np.array([scale], np.float32))
    scores = body.then("MUL", [scores, factor], shape, schema.MulOptionsT())
    scores = body.then("ADD", [scores, mask], shape, schema.AddOptionsT())
    weights = body.then("SOFTMAX", [scores], shape, schema.SoftmaxOptionsT(beta=1.0))
    mixed = body.then("BATCH_MATMUL", [weights, value], (1, 2, 3, 4), schema.BatchMatMulOptionsT())
    body.builtin("TRANSPOSE", [mixed, swap], body.outputs_like(outputs))
    return Made(model.pack(), [Step(DEFAULT, inputs, outputs)])
