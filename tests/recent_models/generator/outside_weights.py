"""Models whose weights follow the flatbuffer, as they must in a file of over 2 GB."""

import tensorflow as tf

from .converting import WITH_FLEX, converted, traced
from .recipe import DEFAULT, noise, recipe

BUFFER_OFFSETS = {"_experimental_use_buffer_offset": True}


@recipe
def outside_weights(rng):
    """A convolution and a dense layer whose constants lie at offsets past the flatbuffer. Golden
    from the TensorFlow function."""
    kernel, bias, dense = noise(rng, 3, 3, 2, 4, scale=0.3), noise(rng, 4), noise(rng, 16, 5)

    def layers(x):
        features = tf.nn.relu(tf.nn.conv2d(x, kernel, 2, "SAME") + bias)
        return {"y": tf.reshape(features, [-1, 16]) @ dense}

    calls = [(DEFAULT, {"x": noise(rng, batch, 4, 4, 2)}) for batch in (1, 2)]
    return converted({DEFAULT: traced(layers, x=[None, 4, 4, 2])}, calls, settings=BUFFER_OFFSETS)


@recipe
def outside_flex_options(rng):
    """With buffer offsets, a Flex op's NodeDef lies past the flatbuffer too. Golden from the
    TensorFlow function."""
    dense = noise(rng, 6, 5, scale=0.3)

    def layers(x):
        return {"y": tf.math.erf(x @ dense)}

    calls = [(DEFAULT, {"x": noise(rng, 2, 6)})]
    return converted({DEFAULT: traced(layers, x=[2, 6])}, calls, WITH_FLEX, BUFFER_OFFSETS)
