// The inner loops of LSTMs and dynamic-range models. Upstream chooses their AVX2 forms when it
// compiles; this chooses at run time.

// These come first, so that no inline function which other files share is compiled for AVX2.
#include <immintrin.h>

#include "has_avx2.h"
#include "ruy/profiler/instrumentation.h"
#include "tensorflow/lite/kernels/cpu_backend_context.h"
#include "tensorflow/lite/kernels/cpu_backend_gemm.h"
#include "tensorflow/lite/kernels/internal/optimized/neon_check.h"
#include "tensorflow/lite/kernels/internal/optimized/neon_tensor_utils_impl.h"
#include "tensorflow/lite/kernels/internal/reference/portable_tensor_utils.cc"
#include "tensorflow/lite/kernels/internal/tensor_utils.h"

#define __SSSE3__ 1
#define __SSE4_1__ 1
#define __AVX2__ 1
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#include "tensorflow/lite/kernels/internal/optimized/sse_tensor_utils.cc"
#pragma clang attribute pop

// Upstream declares this form, but defines only the one that it calls.
void tflite::tensor_utils::PortableMatrixBatchVectorMultiplyAccumulate(
    const int8_t* matrix, int rows, int columns, const int8_t* vectors, const float* scales,
    int batches, int32_t* /*scratch*/, float* result, CpuBackendContext*) {
  PortableMatrixBatchVectorMultiplyAccumulate(matrix, rows, columns, vectors, scales, batches,
                                              result);
}

// Upstream's portable loops, vectorised by the compiler. Without FMA they round as before.
#undef NEON_OR_PORTABLE
#define NEON_OR_PORTABLE(name, ...)                                                               \
  (HasAvx2()                                                                                      \
       ? [&]() __attribute__((target("avx2"), flatten)) { return Portable##name(__VA_ARGS__); }() \
       : Portable##name(__VA_ARGS__))
#define PortableMatrixBatchVectorMultiplyAccumulate(...) \
  NEON_OR_PORTABLE(MatrixBatchVectorMultiplyAccumulate, __VA_ARGS__)
#define TENSORFLOW_LITE_KERNELS_INTERNAL_OPTIMIZED_SSE_CHECK_H_
#define SSE_OR_PORTABLE(name, ...) \
  (HasAvx2() ? Sse##name(__VA_ARGS__) : Portable##name(__VA_ARGS__))
#define Avx2MatrixBatchVectorMultiplyAccumulateImpl(...)                \
  (HasAvx2() ? Avx2MatrixBatchVectorMultiplyAccumulateImpl(__VA_ARGS__) \
             : PortableMatrixBatchVectorMultiplyAccumulate(__VA_ARGS__))
#include "tensorflow/lite/kernels/internal/optimized/sse_tensor_utils.h"
