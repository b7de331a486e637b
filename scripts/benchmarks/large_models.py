"""Writes models of real size, with random weights: PYTHON scripts/benchmarks/large_models.py FOLDER

PYTHON has tensorflow-cpu 2.14.1.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

layers, OpsSet = tf.keras.layers, tf.lite.OpsSet
IMAGE = (1, 224, 224, 3)


def mobilenet(batch: int | None = 1) -> Any:
    image = tf.keras.Input(IMAGE[1:], batch_size=batch)
    return tf.keras.applications.MobileNet(weights=None, input_tensor=image)


def mobilenet_of_any_batch() -> Any:
    return mobilenet(None)


def erf_mlp() -> Any:
    def gelu(x: Any) -> Any:
        return 0.5 * x * (1 + tf.math.erf(x * 0.7071))

    blocks = [layers.Dense(size, gelu) for _ in range(4) for size in (1024, 256)]
    return tf.keras.Sequential([tf.keras.Input((128, 256)), *blocks])


def lstm() -> Any:
    return tf.keras.Sequential([tf.keras.Input((200, 64)), layers.LSTM(256), layers.Dense(10)])


def video() -> Any:
    blocks = [each for n in (16, 32) for each in (layers.Conv3D(n, 3), layers.MaxPool3D())]
    return tf.keras.Sequential([tf.keras.Input((16, 64, 64, 3)), *blocks])


def to_int8(converter: Any) -> None:
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = lambda: [[np.random.rand(*IMAGE).astype("float32")]]


def with_tensor_lists(converter: Any) -> None:
    converter._experimental_lower_tensor_list_ops = False


def with_flex_alone(converter: Any) -> None:
    converter.target_spec.supported_ops = [OpsSet.SELECT_TF_OPS]


MODELS: dict[str, tuple[Callable[[], Any], Callable[[Any], None] | None]] = {
    "mobilenet": (mobilenet, None),
    "mobilenet_int8": (mobilenet, to_int8),
    "mobilenet_any_batch": (mobilenet_of_any_batch, None),
    "mobilenet_any_batch_int8": (mobilenet_of_any_batch, to_int8),
    "mobilenet_flex_alone": (mobilenet_of_any_batch, with_flex_alone),
    "erf_mlp": (erf_mlp, None),
    "large_lstm": (lstm, with_tensor_lists),
    "large_video": (video, None),
}

for name, (make, adjust) in MODELS.items():
    tf.keras.utils.set_random_seed(0)
    converter = tf.lite.TFLiteConverter.from_keras_model(make())
    converter.target_spec.supported_ops = [OpsSet.TFLITE_BUILTINS, OpsSet.SELECT_TF_OPS]
    if adjust:
        adjust(converter)
    path = Path(sys.argv[1], name, "model.tflite")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(converter.convert())
