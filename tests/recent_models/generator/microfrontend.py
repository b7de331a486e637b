"""The audio front end of keyword spotters."""

import numpy as np
import tensorflow as tf
from tensorflow.lite.experimental.microfrontend.python.ops import audio_microfrontend_op

from .builder import Model, flex_map
from .recipe import Made, Step, recipe

RATE = 8000
# The TFLite kernel has no defaults, so every option is given.
OPTIONS = {
    "sample_rate": RATE,
    "window_size": 25,
    "window_step": 10,
    "num_channels": 10,
    "upper_band_limit": 3800.0,
    "lower_band_limit": 125.0,
    "smoothing_bits": 10,
    "even_smoothing": 0.025,
    "odd_smoothing": 0.06,
    "min_signal_remaining": 0.05,
    "enable_pcan": True,
    "pcan_strength": 0.95,
    "pcan_offset": 80.0,
    "gain_bits": 21,
    "enable_log": True,
    "scale_shift": 6,
    "left_context": 0,
    "right_context": 0,
    "frame_stride": 1,
    "zero_padding": False,
    "out_scale": 1,
}
STACKED = {"enable_pcan": False, "left_context": 1, "frame_stride": 2, "zero_padding": True}


def rising_tone(rng, samples):
    time = np.arange(samples) / RATE
    tone = 6000 * np.sin(2 * np.pi * (300 + 20000 * time) * time)
    return (tone + rng.normal(0, 400, samples)).astype(np.int16)


@recipe
def audio_microfrontend(rng):
    """AudioMicrofrontend with integer features, and with stacked float ones. Golden from
    TensorFlow's own op."""
    model, steps = Model(), []
    forms = [
        ("integers", "int32", OPTIONS, (600, 360)),
        ("floats", "float32", OPTIONS | STACKED, (600,)),
    ]
    for name, dtype, options, lengths in forms:
        for length in lengths:
            audio = rising_tone(rng, length)
            features = audio_microfrontend_op.audio_microfrontend(
                tf.constant(audio), out_type=tf.float32, **options
            )
            steps.append(Step(name, {"audio": audio}, {"features": features.numpy().astype(dtype)}))
        graph = model.signature(name)
        inputs = [graph.input("audio", (-1,), "int16")]
        outputs = [graph.output("features", (-1, features.shape[1]), dtype)]
        packed = flex_map(**options, out_float=dtype == "float32")
        graph.custom("AudioMicrofrontend", inputs, outputs, packed)
    # The op works in integers, but rounds its tables from the C library's floats.
    return Made(model.pack(), steps, rtol=0, atol=2, int_atol=2)
