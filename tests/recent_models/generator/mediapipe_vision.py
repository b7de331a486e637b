"""The custom ops of MediaPipe's segmentation and landmark models."""

import numpy as np
import tensorflow as tf
from ai_edge_litert import schema_py_generated as schema

from .builder import Model, flex_map
from .recipe import DEFAULT, Made, Step, noise, recipe

SAME, VALID = 1, 2  # TfLitePadding, which differs from the schema's Padding.


def c_struct(*fields):
    """The older ops take TFLite's C parameter structs as their options."""
    return np.array(fields, "<i4").tobytes()


def sample(image, x, y):
    """Bilinear samples of a [height, width, channel] image that is zero outside."""
    height, width, _ = image.shape
    along_y = np.maximum(0, 1 - abs(y[..., None] - np.arange(height)))
    along_x = np.maximum(0, 1 - abs(x[..., None] - np.arange(width)))
    return np.einsum("...h,...w,hwc->...c", along_y, along_x, image).astype(np.float32)


def rotation(angle):
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def crop_matrix(landmarks, options):
    """Maps a crop's pixels onto the turned box that holds the chosen landmarks."""
    points = landmarks[0, :, :2].astype(np.float64)
    dx, dy = points[options["right_rotation_idx"]] - points[options["left_rotation_idx"]]
    turn = rotation(np.arctan2(dy, dx) - options["target_rotation_radians"])
    upright = points[options["subset_idxs"]] @ turn
    low, high = upright.min(axis=0), upright.max(axis=0)
    size = np.array([options["output_width"], options["output_height"]])
    linear = turn * ((high - low) * [options["scale_x"], options["scale_y"]] / size)
    matrix = np.eye(4, dtype=np.float32)
    matrix[:2, :2], matrix[:2, 3] = linear, turn @ (low + high) / 2 - linear @ size / 2
    return matrix[None]


def transformed(points, matrix):
    """Only x and y move."""
    result = points.copy()
    result[..., :2] = points[..., :2] @ matrix[0, :2, :2].T + matrix[0, :2, 3]
    return result


def cropped(image, matrix, height, width):
    centres = np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1) + 0.5
    source = transformed(centres, matrix) - 0.5
    margin = np.minimum(source, np.array(image.shape[2:0:-1]) - 1 - source).min(axis=-1)
    # The result jumps to zero at the border, so no sample may be within rounding of it.
    assert abs(margin).min() > 1e-3
    return (sample(image[0], source[..., 0], source[..., 1]) * (margin > 0)[..., None])[None]


@recipe
def mediapipe_transpose_conv(rng):
    """Convolution2DTransposeBias with SAME and VALID padding. Golden from TensorFlow's own
    transposed convolution."""
    model, x, outputs = Model(), noise(rng, 1, 3, 4, 3), {}
    graph = model.signature()
    source = graph.input("x", x.shape)
    forms = [("SAME", SAME, 2, (1, 6, 8, 2)), ("VALID", VALID, 3, (1, 7, 9, 2))]
    for name, padding, size, shape in forms:
        kernel, bias = noise(rng, 2, size, size, 3), noise(rng, 2)
        y = tf.nn.conv2d_transpose(x, kernel.transpose(1, 2, 0, 3), shape, 2, name).numpy() + bias
        outputs[name.lower()] = y
        inputs = [source, graph.constant(kernel), graph.constant(bias)]
        result = graph.output(name.lower(), shape)
        graph.custom("Convolution2DTransposeBias", inputs, [result], c_struct(padding, 2, 2))
    return Made(model.pack(), [Step(DEFAULT, {"x": x}, outputs)])


@recipe
def mediapipe_unpooling(rng):
    """MaxPoolingWithArgmax2D, a product, then MaxUnpooling2D. The indices stay inside, as XNNPACK
    numbers them in its own way. Golden from NumPy."""
    model, gain = Model(), np.float32([2, -1, 0.5])
    full, half = (1, 4, 6, 3), (1, 2, 3, 3)
    graph = model.signature()
    options = c_struct(VALID, 2, 2, 2, 2, *[0] * 5)
    pooled, indices = graph.output("pooled", half), graph.tensor(half)
    graph.custom("MaxPoolingWithArgmax2D", [graph.input("x", full)], [pooled, indices], options)
    scaled = graph.then("MUL", [pooled, graph.constant(gain)], half, schema.MulOptionsT())
    graph.custom("MaxUnpooling2D", [scaled, indices], [graph.output("unpooled", full)], options)

    steps = []
    for _ in range(2):
        # No two values are equal, so each window has one largest.
        x = (rng.permutation(72).reshape(full).astype(np.float32) - 40) / 8
        largest = x.reshape(1, 2, 2, 3, 2, 3).max(axis=(2, 4))
        unpooled = np.where(x == largest.repeat(2, axis=1).repeat(2, axis=2), x * gain, 0)
        steps.append(Step(DEFAULT, {"x": x}, {"pooled": largest, "unpooled": unpooled}))
    return Made(model.pack(), steps)


@recipe
def mediapipe_resampler(rng):
    """Resampler on two images, at points inside, on the border and outside. Golden from NumPy."""
    images = noise(rng, 2, 4, 5, 2)
    warps = rng.uniform(-1.5, [5.5, 4.5], (2, 4, 5, 2)).round(2).astype(np.float32)
    inputs = {"image": images, "warp": warps}
    pairs = zip(images, warps, strict=True)
    outputs = {"y": np.stack([sample(image, warp[..., 0], warp[..., 1]) for image, warp in pairs])}
    model = Model()
    graph = model.signature()
    graph.custom("Resampler", graph.inputs_like(inputs), graph.outputs_like(outputs))
    return Made(model.pack(), [Step(DEFAULT, inputs, outputs)])


@recipe
def mediapipe_landmarks(rng):
    """Landmarks2TransformMatrix feeds TransformTensorBilinear, and TransformLandmarks in 2D and
    3D, all at version 2. Golden from NumPy."""
    height, width = 4, 5
    # No two options are alike. The subset is read in pairs, so an odd last index is special.
    options = {
        "left_rotation_idx": 1,
        "right_rotation_idx": 3,
        "target_rotation_radians": 0.25,
        "output_height": height,
        "output_width": width,
        "scale_x": 1.5,
        "scale_y": 1.25,
        "subset_idxs": [0, 1, 3, 4, 6],
    }
    # Landmarks 2 and 5 are outside the subset, and 6 widens its box.
    layout = np.array([[3, 2], [2, 3], [9, 9], [5, 4], [4, 4], [-3, 0], [5, 7]])
    steps = []
    for turn in (0, 2.5):
        places = (layout - 4) @ rotation(turn) + 4 + rng.uniform(-0.3, 0.3, layout.shape)
        landmarks = np.hstack([places.round(2), noise(rng, 7, 1)])[None].astype(np.float32)
        image, flat, deep = noise(rng, 1, 8, 9, 2), noise(rng, 1, 4, 2), noise(rng, 1, 3, 3)
        matrix = crop_matrix(landmarks, options)
        inputs = {"landmarks": landmarks, "image": image, "points_2d": flat, "points_3d": deep}
        outputs = {
            "matrix": matrix,
            "crop": cropped(image, matrix, height, width),
            "moved_2d": transformed(flat, matrix),
            "moved_3d": transformed(deep, matrix),
        }
        steps.append(Step(DEFAULT, inputs, outputs))

    model = Model()
    graph = model.signature()
    landmarks, image, flat, deep = graph.inputs_like(inputs)
    matrix, crop, moved_2d, moved_3d = graph.outputs_like(outputs)
    size = flex_map(output_height=height, output_width=width)
    graph.custom("Landmarks2TransformMatrix", [landmarks], [matrix], flex_map(**options), version=2)
    graph.custom("TransformTensorBilinear", [image, matrix], [crop], size, version=2)
    graph.custom("TransformLandmarks", [flat, matrix], [moved_2d], version=2)
    graph.custom("TransformLandmarks", [deep, matrix], [moved_3d], version=2)
    return Made(model.pack(), steps)
