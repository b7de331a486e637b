// TensorFlow's FFT kernels call the DUCC library, which needs exceptions and RTTI. This is the part
// of its interface that they use, computed with Eigen. Strides count elements.
#pragma once

#include <complex>
#include <cstddef>
#include <vector>

#include "unsupported/Eigen/CXX11/Tensor"

namespace ducc0::google {

using Shape = std::vector<size_t>;
using Stride = std::vector<ptrdiff_t>;

// Calls `visit` with the two offsets of each line along `axis`.
template <class Visit>
void ForEachLine(Shape shape, size_t axis, const Stride& from, const Stride& to, Visit visit) {
  shape[axis] = 1;
  size_t lines = 1;
  for (size_t size : shape) lines *= size;
  for (size_t line = 0; line < lines; ++line) {
    ptrdiff_t source = 0, destination = 0;
    for (size_t i = shape.size(), rest = line; i-- > 0; rest /= shape[i]) {
      source += rest % shape[i] * from[i];
      destination += rest % shape[i] * to[i];
    }
    visit(source, destination);
  }
}

// Transforms along one axis. `in` and `out` may be the same. For real data the complex side holds
// only the first half of each line, since the second half mirrors it.
template <class Real, class In, class Out>
void TransformAxis(const In* in, const Shape& in_shape, const Stride& in_stride, Out* out,
                   const Shape& out_shape, const Stride& out_stride, size_t axis, bool forward,
                   Real scale) {
  constexpr bool kIsOutputReal = std::is_same_v<Out, Real>;
  const size_t length = kIsOutputReal ? out_shape[axis] : in_shape[axis];
  if (length == 0) return;
  // Eigen loses precision in float where the length is not a power of two.
  Eigen::Tensor<std::complex<double>, 1> line(length), spectrum(length);
  const Eigen::array<int, 1> only_axis = {0};
  ForEachLine(out_shape, axis, in_stride, out_stride, [&](ptrdiff_t from, ptrdiff_t to) {
    for (size_t i = 0; i < length; ++i) {
      const bool is_mirrored = kIsOutputReal && 2 * i > length;
      const size_t position = is_mirrored ? length - i : i;
      const std::complex<double> value =
          position < in_shape[axis] ? in[from + position * in_stride[axis]] : In();
      // The inverse is the conjugate of the transform of the conjugates.
      line(i) = is_mirrored == forward ? std::conj(value) : value;
    }
    spectrum = line.template fft<Eigen::BothParts, Eigen::FFT_FORWARD>(only_axis);
    for (size_t i = 0; i < out_shape[axis]; ++i) {
      const auto value = (forward ? spectrum(i) : std::conj(spectrum(i))) * double{scale};
      if constexpr (kIsOutputReal) {
        out[to + i * out_stride[axis]] = value.real();
      } else {
        out[to + i * out_stride[axis]] = Out(value);
      }
    }
  });
}

// Complex to complex, and real to complex. The last axis comes first, as only it may be real.
template <class Real, class In>
void c2c(const In* in, const Shape& in_shape, const Stride& in_stride, std::complex<Real>* out,
         const Shape& out_shape, const Stride& out_stride, const Shape& axes, bool forward,
         Real scale, Eigen::ThreadPoolInterface*) {
  TransformAxis(in, in_shape, in_stride, out, out_shape, out_stride, axes.back(), forward, scale);
  for (size_t i = 0; i + 1 < axes.size(); ++i) {
    TransformAxis(out, out_shape, out_stride, out, out_shape, out_stride, axes[i], forward,
                  Real{1});
  }
}

template <class Real, class... Others>
void r2c(const Real* in, const Others&... others) {
  c2c<Real>(in, others...);
}

template <class Real>
void c2r(const std::complex<Real>* in, const Shape& in_shape, Stride in_stride, Real* out,
         const Shape& out_shape, const Stride& out_stride, const Shape& axes, bool forward,
         Real scale, Eigen::ThreadPoolInterface* pool) {
  std::vector<std::complex<Real>> partial;
  if (axes.size() > 1) {
    partial.resize(in_shape[0] * in_stride[0]);
    c2c<Real>(in, in_shape, in_stride, partial.data(), in_shape, in_stride,
              Shape(axes.begin(), axes.end() - 1), forward, Real{1}, pool);
    in = partial.data();
  }
  TransformAxis(in, in_shape, in_stride, out, out_shape, out_stride, axes.back(), forward, scale);
}

}  // namespace ducc0::google
