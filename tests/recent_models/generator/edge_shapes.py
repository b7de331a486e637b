"""Builtin ops at sizes where a delegate's arithmetic can go wrong."""

import numpy as np
import tensorflow as tf

from .converting import BUILTINS, calibrated_on, converted, traced
from .recipe import DEFAULT, noise, recipe

INT8 = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]


def strided_windows(rng):
    """The windows stop short of the edge, so the padding that SAME asks for is negative."""
    one, two, three = (noise(rng, size, size, 2, 3, scale=0.7 / size) for size in (1, 2, 3))
    depthwise = noise(rng, 2, 2, 2, 1, scale=0.5)

    def windows(x):
        return {
            "conv_1_by_2": tf.nn.conv2d(x, one, 2, "SAME"),
            "conv_2_by_3": tf.nn.conv2d(x, two, 3, "SAME"),
            "conv_3_by_4": tf.nn.conv2d(x, three, 4, "SAME"),
            "conv_one_axis": tf.nn.conv2d(x, three, [6, 2], "SAME"),
            "depthwise": tf.nn.depthwise_conv2d(x, depthwise, [1, 4, 4, 1], "SAME"),
            "max_pool": tf.nn.max_pool2d(x, 2, 4, "SAME"),
            "average_pool": tf.nn.avg_pool2d(x, 2, 4, "SAME"),
        }

    return windows


def transposed_windows(rng, ops, **comparison):
    one, two = noise(rng, 1, 1, 2, 3, scale=0.6), noise(rng, 2, 2, 2, 3, scale=0.6)

    def windows(x):
        return {
            "conv_1_by_2": tf.nn.conv2d_transpose(x, one, [1, 6, 4, 2], 2, "SAME"),
            "conv_2_by_3": tf.nn.conv2d_transpose(x, two, [1, 9, 6, 2], 3, "SAME"),
        }

    calls = [(DEFAULT, {"x": noise(rng, 1, 3, 2, 3)})]
    settings = calibrated_on(calls) if ops is INT8 else {}
    return converted({DEFAULT: traced(windows, x=[1, 3, 2, 3])}, calls, ops, settings, **comparison)


@recipe
def stride_over_kernel(rng):
    """SAME padding with a stride above the kernel: convolutions, depthwise and pooling, at a fixed
    size and at changing ones. Golden from the TensorFlow function."""
    windows = strided_windows(rng)
    signatures = {
        "fixed": traced(windows, x=[1, 12, 12, 2]),
        "any": traced(windows, x=[1, None, None, 2]),
    }
    sizes = [("fixed", (12, 12)), ("any", (6, 8)), ("any", (7, 3))]
    return converted(signatures, [(key, {"x": noise(rng, 1, *size, 2)}) for key, size in sizes])


@recipe
def stride_over_kernel_int8(rng):
    """SAME padding with a stride above the kernel, in int8: convolutions, depthwise and pooling.
    Golden from the TensorFlow function."""
    calls = [(DEFAULT, {"x": noise(rng, 1, 12, 12, 2)})]
    signatures = {DEFAULT: traced(strided_windows(rng), x=[1, 12, 12, 2])}
    return converted(signatures, calls, INT8, calibrated_on(calls), rtol=0, atol=0.1)


@recipe
def stride_over_kernel_transposed(rng):
    """TRANSPOSE_CONV with SAME padding and a stride above the kernel. Golden from the TensorFlow
    function."""
    return transposed_windows(rng, BUILTINS)


@recipe
def stride_over_kernel_transposed_int8(rng):
    """Int8 TRANSPOSE_CONV with SAME padding and a stride above the kernel. Golden from the
    TensorFlow function."""
    return transposed_windows(rng, INT8, rtol=0, atol=0.1)


@recipe
def slices_past_the_end(rng):
    """Slices whose bounds lie outside the tensor, between ops that XNNPACK takes, at a fixed size
    and at changing ones. Golden from the TensorFlow function."""
    before, after = noise(rng, 3, 4), noise(rng, 4, 2)

    def slices(x):
        rows = x @ before
        return {
            "head": rows[:, :128] @ after,
            "tail": rows[:, -128:] @ after,
            "rest": rows[:, 2:8] @ after,
            "columns": tf.abs(rows[:, 1:, 1:128]),
            "every_other": rows[:, :128:2] @ after,
        }

    signatures = {"fixed": traced(slices, x=[1, 6, 3]), "any": traced(slices, x=[1, None, 3])}
    sizes = [("fixed", 6), ("any", 10), ("any", 4), ("any", 8)]
    return converted(signatures, [(key, {"x": noise(rng, 1, rows, 3)}) for key, rows in sizes])


@recipe
def half_then_resize(rng):
    """Float16 activations between float32 ops and as an output, while the batch grows and
    shrinks. Golden from the TensorFlow function."""
    before, after = noise(rng, 4, 6, scale=0.5), noise(rng, 3, 2, scale=0.5)

    def to_half(x):
        return {"y": tf.cast(tf.reshape(x @ before, [tf.shape(x)[0], 2, 3]), tf.float16)}

    def through_half(x):
        return {"y": tf.cast(to_half(x)["y"], tf.float32) @ after + 1}

    signatures = {f.__name__: traced(f, x=[None, 4]) for f in (through_half, to_half)}
    calls = [(key, {"x": noise(rng, batch, 4)}) for key in signatures for batch in (1, 5, 2, 1)]
    return converted(signatures, calls, rtol=0.002, atol=0.004)


@recipe
def transpose_empty(rng):
    """TRANSPOSE of a tensor that is empty on each axis in turn, or that a filter has emptied, and
    of full ones after that. Golden from the TensorFlow function."""

    def transposes(x):
        return {
            "inner": tf.transpose(x, [0, 2, 1]),
            "outer": tf.transpose(x, [1, 0, 2]),
            "reversed": tf.transpose(x, [2, 1, 0]),
        }

    def filtered(x):
        return {"y": tf.transpose(tf.gather(x, tf.where(x[:, 0, 0] > 0)[:, 0]), [0, 2, 1])}

    signatures = {"any": traced(transposes, x=[None] * 3), "filter": traced(filtered, x=[3, 2, 4])}
    shapes = [(2, 3, 4), (0, 3, 4), (2, 0, 4), (2, 3, 0), (3, 2, 2)]
    calls = [("any", {"x": noise(rng, *shape)}) for shape in shapes]
    positive = abs(noise(rng, 3, 2, 4)) + np.float32(1)
    calls += [("filter", {"x": x}) for x in (-positive, positive, -positive)]
    return converted(signatures, calls)


@recipe
def attention_batch_zero(rng):
    """Attention with two heads at batch sizes 0, 2, 0 and 1. Golden from the TensorFlow
    function."""
    projections = [noise(rng, 8, 8, scale=0.35) for _ in range(3)]

    def attend(x):
        batch = tf.shape(x)[0]
        query, key, value = (
            tf.transpose(tf.reshape(x @ projection, [batch, 3, 2, 4]), [0, 2, 1, 3])
            for projection in projections
        )
        mixed = tf.nn.softmax(tf.matmul(query, key, transpose_b=True)) @ value
        return {"y": tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [batch, 3, 8]) + x}

    calls = [(DEFAULT, {"x": noise(rng, batch, 3, 8)}) for batch in (0, 2, 0, 1)]
    return converted({DEFAULT: traced(attend, x=[None, 3, 8])}, calls)
