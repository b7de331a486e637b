"""Flex Fourier transforms. Every size is dynamic, and fft_length is an input."""

import numpy as np
import tensorflow as tf

from .converting import ONLY_FLEX, converted, traced
from .recipe import recipe


def transforms(rng, rank, sizes, cut, real=tf.float32, **comparison):
    """A size is a batch size and then the lengths. `cut` pairs a size with a shorter fft_length."""
    complex_ = tf.complex64 if real == tf.float32 else tf.complex128
    suffix = "" if rank == 1 else f"{rank}D"
    fft, ifft, rfft, irfft = (
        getattr(tf.raw_ops, name + suffix) for name in ("FFT", "IFFT", "RFFT", "IRFFT")
    )
    reals, complexes = (tf.TensorSpec([None] * (rank + 1), dtype) for dtype in (real, complex_))
    lengths = tf.TensorSpec([rank], tf.int32)

    def both_ways(x):
        return {"forward": fft(input=x), "inverse": ifft(input=x)}

    def from_real(x, length):
        return {"y": rfft(input=x, fft_length=length, Tcomplex=complex_)}

    def to_real(x, length):
        return {"y": irfft(input=x, fft_length=length, Treal=real)}

    def signal(shape):
        return rng.standard_normal(shape).round(1).astype(real.as_numpy_dtype)

    def spectrum(shape):
        """Not that of a real signal, so the inverse must drop the right imaginary parts."""
        return signal(shape) + 1j * signal(shape)

    calls = [("complex", {"x": spectrum(size)}) for size in sizes]
    for size, length in [(size, size[1:]) for size in sizes] + cut:
        half = (*size[:-1], size[-1] // 2 + 1)
        calls.append(("rfft", {"x": signal(size), "length": np.int32(length)}))
        calls.append(("irfft", {"x": spectrum(half), "length": np.int32(length)}))
    signatures = {
        "complex": traced(both_ways, x=complexes),
        "rfft": traced(from_real, x=reals, length=lengths),
        "irfft": traced(to_real, x=complexes, length=lengths),
    }
    return converted(signatures, calls, ONLY_FLEX, **comparison)


@recipe
def fft_1d(rng):
    """FFT, IFFT, RFFT and IRFFT at lengths that are 1, powers of two, mixed, odd and prime, at
    batch 0, and with an fft_length shorter than the input. Golden from the TensorFlow function."""
    sizes = [(2, 1), (1, 2), (2, 16), (1, 60), (3, 7), (1, 45), (1, 67), (0, 8)]
    return transforms(rng, 1, sizes, cut=[((2, 16), [10]), ((2, 12), [5])])


@recipe
def fft_2d(rng):
    """The four 2D transforms at even, odd and unit sizes, and with an fft_length shorter than the
    input. Golden from the TensorFlow function."""
    sizes = [(1, 4, 8), (2, 3, 5), (1, 7, 6), (1, 1, 4), (1, 4, 1)]
    return transforms(rng, 2, sizes, cut=[((2, 5, 8), [3, 5]), ((1, 6, 6), [4, 6])])


@recipe
def fft_3d(rng):
    """The four 3D transforms, also with an fft_length shorter than the input. Golden from the
    TensorFlow function."""
    return transforms(rng, 3, [(1, 2, 3, 4), (2, 3, 2, 3)], cut=[((1, 4, 3, 6), [3, 2, 4])])


@recipe
def fft_double(rng):
    """The four 1D transforms in double precision, to a tolerance that floats would miss. Golden
    from the TensorFlow function."""
    sizes, cut = [(2, 8), (1, 15), (1, 11)], [((2, 12), [6])]
    return transforms(rng, 1, sizes, cut, tf.float64, rtol=1e-11, atol=1e-11)
