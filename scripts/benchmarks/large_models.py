"""Writes models of real size, with random weights: PYTHON scripts/benchmarks/large_models.py FOLDER

PYTHON has tensorflow-cpu 2.14.1. Names after FOLDER choose among the models.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

layers, OpsSet = tf.keras.layers, tf.lite.OpsSet
IMAGE = (1, 224, 224, 3)
# An int8 softmax over 1,000 equal classes would be all zeros.
UNTRAINED = {"weights": None, "classifier_activation": None}


def mobilenet(batch: int | None = 1) -> Any:
    image = tf.keras.Input(IMAGE[1:], batch_size=batch)
    return tf.keras.applications.MobileNet(input_tensor=image, **UNTRAINED)


def mobilenet_of_any_batch() -> Any:
    return mobilenet(None)


def gelu(x: Any) -> Any:
    return 0.5 * x * (1 + tf.math.erf(x * 0.7071))


def erf_mlp() -> Any:
    blocks = [layers.Dense(size, gelu) for _ in range(4) for size in (1024, 256)]
    return tf.keras.Sequential([tf.keras.Input((128, 256)), *blocks])


def lstm() -> Any:
    return tf.keras.Sequential([tf.keras.Input((200, 64)), layers.LSTM(256), layers.Dense(10)])


def video() -> Any:
    blocks = [each for n in (16, 32) for each in (layers.Conv3D(n, 3), layers.MaxPool3D())]
    return tf.keras.Sequential([tf.keras.Input((16, 64, 64, 3)), *blocks])


def classifier(name: str) -> Any:
    return getattr(tf.keras.applications, name)(input_shape=IMAGE[1:], **UNTRAINED)


def encoder() -> Any:
    x = tokens = tf.keras.Input((128, 256), batch_size=1)
    for _ in range(4):
        x = layers.LayerNormalization()(x + layers.MultiHeadAttention(4, 64)(x, x))
        x = layers.LayerNormalization()(x + layers.Dense(256)(layers.Dense(1024, gelu)(x)))
    return tf.keras.Model(tokens, x)


def gru() -> Any:
    blocks = [layers.Bidirectional(layers.GRU(128, return_sequences=True)) for _ in range(2)]
    return tf.keras.Sequential([tf.keras.Input((100, 80)), *blocks, layers.Dense(29)])


def scan() -> Any:
    blocks = [
        each
        for n in (8, 24)
        for each in (layers.Conv3D(n, 3, padding="same"), layers.AveragePooling3D())
    ]
    return tf.keras.Sequential([tf.keras.Input((32, 48, 48, 1)), *blocks])


def denoiser() -> Any:
    sound = tf.keras.Input((48000,), batch_size=1)
    spectrum = tf.signal.stft(sound, 512, 128)
    mask = layers.Dense(257, "sigmoid")(layers.Dense(256, "relu")(tf.abs(spectrum)))
    clean = tf.signal.inverse_stft(spectrum * tf.complex(mask, 0.0), 512, 128)
    return tf.keras.Model(sound, clean)


def gradients() -> Any:
    """The gradient of a small network, as on-device training computes it."""
    blocks = [e for n in (16, 32, 64) for e in (layers.Conv2D(n, 3, 1, "same", activation="elu"),
                                                layers.MaxPool2D())]  # fmt: skip
    image = tf.keras.Input((64, 64, 3), batch_size=8)
    net = tf.keras.Sequential([image, *blocks])

    def of_kernels(x: Any) -> Any:
        with tf.GradientTape() as tape:
            loss = tf.reduce_sum(net(x) ** 2)
        return tape.gradient(loss, [layer.kernel for layer in blocks[::2]])

    wrapper = layers.Lambda(of_kernels)
    wrapper.net = net
    return tf.keras.Model(image, wrapper(image))


def with_statistics(model: Any) -> Any:
    """Otherwise the signal of a deep network dies out, and any runtime gives the same outputs."""
    norms = [layer for layer in model.layers if isinstance(layer, layers.BatchNormalization)]
    for layer in norms:
        layer.momentum = 0.0
    if norms:
        model(np.random.rand(4, *IMAGE[1:]).astype("float32"), training=True)
    return model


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
    "large_scan": (scan, None),
    # Nothing was tuned with those below.
    "mobilenet_v2": (lambda: classifier("MobileNetV2"), None),
    "mobilenet_v3_int8": (lambda: classifier("MobileNetV3Small"), to_int8),
    "efficientnet": (lambda: classifier("EfficientNetB0"), None),
    "large_encoder": (encoder, None),
    "large_gru": (gru, with_tensor_lists),
    "large_denoiser": (denoiser, None),
    "large_gradients": (gradients, None),
}

for name in sys.argv[2:] or MODELS:
    make, adjust = MODELS[name]
    tf.keras.utils.set_random_seed(0)
    converter = tf.lite.TFLiteConverter.from_keras_model(with_statistics(make()))
    converter.target_spec.supported_ops = [OpsSet.TFLITE_BUILTINS, OpsSet.SELECT_TF_OPS]
    if adjust:
        adjust(converter)
    path = Path(sys.argv[1], name, "model.tflite")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(converter.convert())
