"""Float ops with integer weights, all at op version 1, as ai-edge-quantizer leaves them."""

from dataclasses import dataclass

import numpy as np
import tensorflow as tf
from ai_edge_litert import schema_py_generated as schema

from .builder import Model
from .recipe import Made, Step, noise, recipe

# These kernels round their input to 8 bits, and each processor's does so in its own way.
HYBRID = {"rtol": 0.01, "atol": 0.06}
BLOCK = 32


def pack_bits(integers, bits):
    """The first value goes in the lowest bits of a byte."""
    fields = (integers.reshape(-1, 8 // bits) & (2**bits - 1)) << np.arange(0, 8, bits)
    return fields.sum(axis=1).astype(np.uint8).tobytes()


@dataclass
class Weights:
    """Makes weights of one form. Their scales differ widely, so that a wrong one shows."""

    rng: np.random.Generator
    bits: int
    blockwise: bool = False

    def add(self, graph, shape, fan_in=1, axis=0):
        """The new tensor, and the floats that it stands for."""
        top = 2 ** (self.bits - 1)
        # The specification bars -128 from int8 weights. The narrower types use their whole range.
        integers = self.rng.integers(-min(top, 127), top, shape)
        count = integers.size // BLOCK if self.blockwise else shape[axis]
        scales = self.rng.permutation(np.linspace(0.5, 2.5, count)) / top / np.sqrt(fan_in)
        if self.blockwise:
            scales = scales.astype(np.float16).reshape(shape[0], -1)
            spread = scales.repeat(BLOCK, axis=1)
            quantization = schema.QuantizationParametersT(
                detailsType=schema.QuantizationDetails.BlockwiseQuantization,
                details=schema.BlockwiseQuantizationT(graph.constant(scales), -1, BLOCK),
            )
        else:
            scales = scales.astype(np.float32)
            spread = scales.reshape([-1 if i == axis else 1 for i in range(len(shape))])
            quantization = schema.QuantizationParametersT(
                scale=scales, zeroPoint=np.zeros(count, np.int64), quantizedDimension=axis
            )
        data = pack_bits(integers, self.bits)
        tensor = graph.tensor(shape, f"int{self.bits}", data, quantization)
        return tensor, (integers * spread).astype(np.float32)


def fully_connected(graph, weights, rng):
    tensor, w = weights.add(graph, (12, 64), fan_in=64)
    bias = noise(rng, 12)
    inputs = [graph.input("x", (-1, 64)), tensor, graph.constant(bias)]
    options = schema.FullyConnectedOptionsT()
    graph.builtin("FULLY_CONNECTED", inputs, [graph.output("y", (-1, 12))], options)
    # One row and several rows take different microkernels.
    return [({"x": x}, x @ w.T + bias) for x in (noise(rng, 1, 64), noise(rng, 5, 64))]


def conv_2d(graph, weights, rng):
    tensor, w = weights.add(graph, (6, 3, 3, 4), fan_in=36)
    x, bias = noise(rng, 1, 5, 4, 4), noise(rng, 6)
    y = tf.nn.conv2d(x, w.transpose(1, 2, 3, 0), 1, "SAME").numpy() + bias
    inputs = [graph.input("x", x.shape), tensor, graph.constant(bias)]
    options = schema.Conv2DOptionsT(strideW=1, strideH=1)
    graph.builtin("CONV_2D", inputs, [graph.output("y", y.shape)], options)
    return [({"x": x}, y)]


def pointwise_conv_2d(graph, weights, rng):
    """XNNPACK turns a 1x1 convolution into a matrix product."""
    tensor, w = weights.add(graph, (6, 1, 1, 16), fan_in=16)
    x, bias = noise(rng, 1, 2, 3, 16), noise(rng, 6)
    y = x @ w[:, 0, 0].T + bias
    inputs = [graph.input("x", x.shape), tensor, graph.constant(bias)]
    options = schema.Conv2DOptionsT(schema.Padding.VALID, strideW=1, strideH=1)
    graph.builtin("CONV_2D", inputs, [graph.output("y", y.shape)], options)
    return [({"x": x}, y)]


def depthwise_conv_2d(graph, weights, rng):
    tensor, w = weights.add(graph, (1, 3, 3, 8), fan_in=9, axis=3)
    x, bias = noise(rng, 1, 4, 4, 8), noise(rng, 8)
    y = tf.nn.depthwise_conv2d(x, w[0, ..., None], [1] * 4, "SAME").numpy() + bias
    inputs = [graph.input("x", x.shape), tensor, graph.constant(bias)]
    options = schema.DepthwiseConv2DOptionsT(strideW=1, strideH=1, depthMultiplier=1)
    graph.builtin("DEPTHWISE_CONV_2D", inputs, [graph.output("y", y.shape)], options)
    return [({"x": x}, y)]


def transpose_conv(graph, weights, rng):
    tensor, w = weights.add(graph, (4, 3, 3, 8), fan_in=24)
    x, bias, shape = noise(rng, 1, 3, 2, 8), noise(rng, 4), (1, 6, 4, 4)
    y = tf.nn.conv2d_transpose(x, w.transpose(1, 2, 0, 3), shape, 2, "SAME").numpy() + bias
    size = graph.constant(np.array(shape, np.int32))
    inputs = [size, tensor, graph.input("x", x.shape), graph.constant(bias)]
    options = schema.TransposeConvOptionsT(strideW=2, strideH=2)
    graph.builtin("TRANSPOSE_CONV", inputs, [graph.output("y", shape)], options)
    return [({"x": x}, y)]


def batch_matmul(graph, weights, rng):
    tensor, w = weights.add(graph, (1, 16, 6), fan_in=16, axis=2)
    x = noise(rng, 2, 3, 16)
    inputs, options = [graph.input("x", x.shape), tensor], schema.BatchMatMulOptionsT()
    graph.builtin("BATCH_MATMUL", inputs, [graph.output("y", (2, 3, 6))], options)
    return [({"x": x}, x @ w)]


def embedding_lookup(graph, weights, rng):
    width = 2 * BLOCK if weights.blockwise else 16
    tensor, table = weights.add(graph, (10, width))
    ids = np.array([7, 0, 9, 4], np.int32)
    inputs = [graph.input("ids", ids.shape, "int32"), tensor]
    graph.builtin("EMBEDDING_LOOKUP", inputs, [graph.output("y", (4, width))])
    return [({"ids": ids}, table[ids])]


def dequantize(graph, weights, rng):
    """The weight-only form: the weights become floats, and then a float op uses them."""
    tensor, w = weights.add(graph, (12, 16), fan_in=16)
    x = noise(rng, 3, 16)
    inputs = [graph.input("x", x.shape), graph.then("DEQUANTIZE", [tensor], w.shape), -1]
    options = schema.FullyConnectedOptionsT()
    graph.builtin("FULLY_CONNECTED", inputs, [graph.output("y", (3, 12))], options)
    return [({"x": x}, x @ w.T)]


def one_signature_each(weights, layers, **comparison):
    model, steps = Model(), []
    for layer in layers:
        calls = layer(model.signature(layer.__name__), weights, weights.rng)
        steps += [Step(layer.__name__, inputs, {"y": y}) for inputs, y in calls]
    return Made(model.pack(), steps, **comparison)


@recipe
def int8_dense(rng):
    """FULLY_CONNECTED at version 1 with per-channel int8 weights. Golden from NumPy."""
    return one_signature_each(Weights(rng, 8), [fully_connected], **HYBRID)


@recipe
def int8_convolutions(rng):
    """CONV_2D and DEPTHWISE_CONV_2D at version 1 with per-channel int8 weights. Goldens from
    TensorFlow's and NumPy's float ops."""
    layers = [conv_2d, pointwise_conv_2d, depthwise_conv_2d]
    return one_signature_each(Weights(rng, 8), layers, **HYBRID)


@recipe
def int8_transpose_conv(rng):
    """TRANSPOSE_CONV at version 1 with per-channel int8 weights. Golden from TensorFlow's float
    op."""
    return one_signature_each(Weights(rng, 8), [transpose_conv], **HYBRID)


@recipe
def int8_batch_matmul(rng):
    """BATCH_MATMUL at version 1 with per-channel int8 weights. Golden from NumPy."""
    return one_signature_each(Weights(rng, 8), [batch_matmul], **HYBRID)


@recipe
def int8_tables(rng):
    """EMBEDDING_LOOKUP and DEQUANTIZE at version 1 on per-channel int8. Goldens from NumPy."""
    return one_signature_each(Weights(rng, 8), [embedding_lookup, dequantize])


@recipe
def int4_dense(rng):
    """FULLY_CONNECTED at version 1 with per-channel int4 weights. Golden from NumPy."""
    return one_signature_each(Weights(rng, 4), [fully_connected], **HYBRID)


@recipe
def int4_convolutions(rng):
    """CONV_2D at version 1 with per-channel int4 weights. Goldens from TensorFlow's and NumPy's
    float ops."""
    return one_signature_each(Weights(rng, 4), [conv_2d, pointwise_conv_2d], **HYBRID)


@recipe
def int4_tables(rng):
    """EMBEDDING_LOOKUP and DEQUANTIZE at version 1 on per-channel int4. Goldens from NumPy."""
    return one_signature_each(Weights(rng, 4), [embedding_lookup, dequantize])


@recipe
def int2_dense(rng):
    """FULLY_CONNECTED at version 1 with per-channel int2 weights. Golden from NumPy."""
    return one_signature_each(Weights(rng, 2), [fully_connected], **HYBRID)


@recipe
def int2_conv_without_kernel(rng):
    """CONV_2D with int2 weights. It has no golden, as TFLite has no kernel for it: LiteRT loads
    it, and returns garbage."""
    return Made(one_signature_each(Weights(rng, 2), [conv_2d]).model, steps=[])


@recipe
def int2_tables(rng):
    """EMBEDDING_LOOKUP and DEQUANTIZE at version 1 on per-channel int2. Goldens from NumPy."""
    return one_signature_each(Weights(rng, 2), [embedding_lookup, dequantize])


@recipe
def blockwise_int4(rng):
    """FULLY_CONNECTED and EMBEDDING_LOOKUP at version 1 with int4 weights in blocks of 32.
    Goldens from NumPy."""
    weights = Weights(rng, 4, blockwise=True)
    return one_signature_each(weights, [fully_connected, embedding_lookup], **HYBRID)
