"""Flex ops given inputs that older versions of TensorFlow reject."""

import io

import numpy as np
import tensorflow as tf
from PIL import Image

from .converting import ONLY_FLEX, WITH_FLEX, converted, traced
from .recipe import DEFAULT, noise, recipe


@recipe
def bad_indices_policy(rng):
    """Flex GatherNd, ScatterNd and TensorScatterAdd told to ignore indices that are out of range.
    Golden from the TensorFlow function."""

    def index(x, indices, updates):
        ignoring = {"indices": indices, "bad_indices_policy": "IGNORE"}
        return {
            "gathered": tf.raw_ops.GatherNd(params=x, **ignoring),
            "scattered": tf.raw_ops.ScatterNd(updates=updates, shape=[4, 3], **ignoring),
            "added": tf.raw_ops.TensorScatterAdd(tensor=x, updates=updates, **ignoring),
        }

    calls = [
        (DEFAULT, {"x": noise(rng, 4, 3), "indices": np.int32(rows), "updates": noise(rng, 3, 3)})
        for rows in ([[2], [0], [3]], [[9], [1], [3]], [[0], [-1], [4]])
    ]
    function = traced(index, x=[4, 3], indices=tf.TensorSpec([3, 1], tf.int32), updates=[3, 3])
    return converted({DEFAULT: function}, calls, ONLY_FLEX)


def picture(rng, channels):
    """Odd sizes, as a lossy WebP stores colour at half the resolution."""
    y, x = np.mgrid[:7, :9]
    planes = np.stack([25 * x, 35 * y, 220 - 14 * (x + y), 60 + 20 * x], axis=-1)[..., :channels]
    return Image.fromarray((planes + rng.integers(0, 30, planes.shape)).astype(np.uint8))


def webp(image, **options):
    file = io.BytesIO()
    image.save(file, "WEBP", **options)
    return file.getvalue()


def decoding(files, expand_animations):
    def decode(file):
        return {"image": tf.raw_ops.DecodeImage(contents=file, expand_animations=expand_animations)}

    signatures = {DEFAULT: traced(decode, file=tf.TensorSpec([], tf.string))}
    return converted(signatures, [(DEFAULT, {"file": file}) for file in files], WITH_FLEX)


@recipe
def webp_still(rng):
    """DecodeImage of WebP: lossy and lossless, without alpha and then with it. Golden from the
    TensorFlow function."""
    files = [
        webp(picture(rng, channels), lossless=lossless)
        for channels in (3, 4)
        for lossless in (False, True)
    ]
    return decoding(files, expand_animations=False)


@recipe
def webp_animated(rng):
    """DecodeImage of a WebP with two frames. Golden from the TensorFlow function."""
    first, second = picture(rng, 4), picture(rng, 4)
    file = webp(first, save_all=True, append_images=[second], lossless=True)
    return decoding([file], expand_animations=True)
