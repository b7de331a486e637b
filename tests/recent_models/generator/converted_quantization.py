"""Models that TensorFlow's own converter quantizes."""

import tensorflow as tf

from .converting import calibrated_on, converted, traced
from .recipe import DEFAULT, noise, recipe


@recipe
def dense_optimize_default(rng):
    """Two dense layers under Optimize.DEFAULT, which gives FULLY_CONNECTED version 12. Golden
    from the TensorFlow function."""
    # The converter leaves weights of under 1,024 elements as floats.
    first = noise(rng, 32, 40, scale=0.18) * rng.uniform(0.3, 1.5, 40).astype("float32")
    second, bias = noise(rng, 40, 28, scale=0.16), noise(rng, 40)

    def layers(x):
        return {"y": tf.nn.relu(x @ first + bias) @ second}

    calls = [(DEFAULT, {"x": noise(rng, rows, 32)}) for rows in (1, 3)]
    settings = {"optimizations": [tf.lite.Optimize.DEFAULT]}
    signatures = {DEFAULT: traced(layers, x=[None, 32])}
    return converted(signatures, calls, settings=settings, rtol=0.01, atol=0.08)


@recipe
def attention_16x8(rng):
    """Normalisation and attention with int16 activations and int8 weights: RSQRT, BATCH_MATMUL,
    SOFTMAX and FULLY_CONNECTED. Golden from the TensorFlow function."""
    to_query, to_key, to_value = (noise(rng, 8, 8, scale=0.3) for _ in range(3))

    def attend(x):
        normal = x * tf.math.rsqrt(tf.reduce_mean(x * x, -1, keepdims=True) + 0.5)
        scores = tf.matmul(normal @ to_query, normal @ to_key, transpose_b=True)
        return {"normal": normal, "y": tf.nn.softmax(scores) @ (normal @ to_value)}

    calls = [(DEFAULT, {"x": noise(rng, 2, 4, 8, scale=1.5)}) for _ in range(2)]
    ops = [tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8]
    signatures = {DEFAULT: traced(attend, x=[2, 4, 8])}
    return converted(signatures, calls, ops, calibrated_on(calls), rtol=0.01, atol=0.04)
