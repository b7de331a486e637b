// A float matrix times a vector: FULLY_CONNECTED with a batch of 1, and each step of an LSTM.
#include <algorithm>
#include <cstddef>
#include <cstring>

#include "has_avx2.h"
#include "tensorflow/lite/kernels/cpu_backend_gemm_custom_gemv.h"

namespace tflite::cpu_backend_gemm {
namespace {

using Gemv = detail::CustomGemvImpl<float, float, float, float, QuantizationFlavor::kFloatingPoint>;
using Four = float __attribute__((vector_size(16)));
using Eight = float __attribute__((vector_size(32)));
using Lanes = int __attribute__((vector_size(32)));
constexpr int kRows = Gemv::kKernelRows;

// Returns the sum of each vector's lanes.
__attribute__((always_inline)) inline Four AddUp(const Eight (&sums)[kRows]) {
  Four halves[kRows], pairs[2];
  for (int i = 0; i < kRows; ++i) {
    halves[i] = __builtin_shufflevector(sums[i], sums[i], 0, 1, 2, 3) +
                __builtin_shufflevector(sums[i], sums[i], 4, 5, 6, 7);
  }
  for (int i = 0; i < 2; ++i) {
    pairs[i] = __builtin_shufflevector(halves[2 * i], halves[2 * i + 1], 0, 4, 1, 5) +
               __builtin_shufflevector(halves[2 * i], halves[2 * i + 1], 2, 6, 3, 7);
  }
  return __builtin_shufflevector(pairs[0], pairs[1], 0, 1, 4, 5) +
         __builtin_shufflevector(pairs[0], pairs[1], 2, 3, 6, 7);
}

__attribute__((always_inline)) inline void Multiply(const float* matrix, int columns,
                                                    const float* vector, float* result,
                                                    GemmParams<float, float> params, int first,
                                                    int last) {
  // The last eight columns may overlap those before them.
  const Lanes is_new = Lanes{0, 1, 2, 3, 4, 5, 6, 7} >= (-columns & 7);
  for (int row = first; row < last; row += kRows) {
    // The last row is read again to fill the block.
    const float* lines[kRows];
    for (int i = 0; i < kRows; ++i) {
      lines[i] = matrix + ptrdiff_t{columns} * std::min(row + i, last - 1);
    }
    Four dots = {};
    if (columns < 8) {
#pragma clang loop vectorize(disable) unroll(disable)
      for (int column = 0; column < columns; ++column) {
        for (int i = 0; i < kRows; ++i) dots[i] += lines[i][column] * vector[column];
      }
    } else {
      Eight sums[kRows], factors, weights;
      memcpy(&factors, vector + columns - 8, sizeof factors);
      for (int i = 0; i < kRows; ++i) {
        memcpy(&weights, lines[i] + columns - 8, sizeof weights);
        sums[i] = (Eight)((Lanes)(weights * factors) & is_new);
      }
      for (int column = 0; column < columns - 8; column += 8) {
        memcpy(&factors, vector + column, sizeof factors);
        for (int i = 0; i < kRows; ++i) {
          memcpy(&weights, lines[i] + column, sizeof weights);
          sums[i] += weights * factors;
        }
      }
      dots = AddUp(sums);
    }
    for (int i = 0; i < kRows; ++i) {
      if (row + i == last) break;
      const float sum = params.bias ? dots[i] + params.bias[row + i] : dots[i];
      result[row + i] = ActivationFunctionWithMinMax(sum, params.clamp_min, params.clamp_max);
    }
  }
}

template <class... Arguments>
__attribute__((target("avx2,fma"))) void MultiplyWithAvx2(const Arguments&... arguments) {
  Multiply(arguments...);
}

}  // namespace

void detail::CustomGemvImpl<float, float, float, float, QuantizationFlavor::kFloatingPoint>::Run(
    const MatrixParams<float>& shape, const float* matrix, const MatrixParams<float>&,
    const float* vector, const MatrixParams<float>&, float* result,
    const GemmParams<float, float>& params, int first, int last) {
  if (HasAvx2()) return MultiplyWithAvx2(matrix, shape.cols, vector, result, params, first, last);
  Multiply(matrix, shape.cols, vector, result, params, first, last);
}

}  // namespace tflite::cpu_backend_gemm
