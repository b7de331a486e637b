"""The custom ops of on-device language models."""

import numpy as np

from .attention import attention, attention_inputs
from .builder import Model, flex_map
from .recipe import DEFAULT, Made, Step, noise, recipe

SLOTS, HEADS, CHANNELS = 5, 2, 2
CACHE = (1, SLOTS, HEADS, CHANNELS)


def entries(rng, count):
    return noise(rng, 1, count, HEADS, CHANNELS)


@recipe
def genai_kv_cache(rng):
    """odml.update_kv_cache in two layers, the second with key and value swapped. The steps fill
    the cache, and then push its oldest entries out. Golden from NumPy."""
    model = Model()
    graph = model.signature()
    positions = graph.input("positions", (-1,), "int64")
    key, value = (graph.input(name, (1, -1, HEADS, CHANNELS)) for name in ("key", "value"))
    for layer, pair in enumerate([(key, value), (value, key)]):
        outputs = [graph.output(f"{name}_{layer}", CACHE) for name in ("keys", "values")]
        options = flex_map(kv_cache_max=SLOTS, num_layers=2, layer_index=layer)
        graph.custom("odml.update_kv_cache", [positions, *pair], outputs, options)

    def cached(history):
        newest = history[:, -SLOTS:]
        return np.pad(newest, [(0, 0), (0, SLOTS - newest.shape[1]), (0, 0), (0, 0)])

    all_keys, all_values, steps = entries(rng, 8), entries(rng, 8), []
    for start, end in ((0, 3), (3, 4), (4, 6), (6, 7), (7, 8)):
        inputs = {
            "positions": np.arange(start, end, dtype=np.int64),
            "key": all_keys[:, start:end],
            "value": all_values[:, start:end],
        }
        keys, values = cached(all_keys[:, :end]), cached(all_values[:, :end])
        outputs = {"keys_0": keys, "values_0": values, "keys_1": values, "values_1": keys}
        steps.append(Step(DEFAULT, inputs, outputs))
    return Made(model.pack(), steps)


@recipe
def genai_external_kv_cache(rng):
    """odml.update_external_kv_cache, with neighbouring and scattered positions. Golden from
    NumPy."""
    keys, values, steps = entries(rng, SLOTS), entries(rng, SLOTS), []
    for positions in ([0, 1], [2, 4]):
        key, value = entries(rng, 2), entries(rng, 2)
        inputs = {"keys": keys, "values": values, "positions": np.int32(positions)}
        keys, values = keys.copy(), values.copy()
        keys[:, positions], values[:, positions] = key, value
        outputs = {"new_keys": keys, "new_values": values}
        steps.append(Step(DEFAULT, {**inputs, "key": key, "value": value}, outputs))

    model = Model()
    graph = model.signature()
    inputs, outputs = graph.inputs_like(steps[0].inputs), graph.outputs_like(steps[0].outputs)
    graph.custom("odml.update_external_kv_cache", inputs, outputs)
    return Made(model.pack(), steps)


@recipe
def genai_attention(rng):
    """odml.scaled_dot_product_attention with a key head for each query head, for each pair, and
    for all; with a given scale and with the default. Golden from NumPy."""
    model, steps = Model(), []
    forms = [("multi_head", 4, {"scale": 0.8}), ("grouped", 2, {}), ("multi_query", 1, {})]
    for name, key_heads, options in forms:
        inputs = attention_inputs(rng, 4, key_heads)
        scale = options.get("scale", inputs["query"].shape[-1] ** -0.5)
        outputs = {"y": attention(**inputs, scale=scale)}
        graph = model.signature(name)
        tensors = graph.inputs_like(inputs), graph.outputs_like(outputs)
        graph.custom("odml.scaled_dot_product_attention", *tensors, flex_map(**options))
        steps.append(Step(name, inputs, outputs))
    return Made(model.pack(), steps)
