// The float matrix product, with the widest vectors that the processor has.
#include <algorithm>
#include <cstddef>
#include <cstring>

#include "dnnl.h"

namespace {

struct Product {
  ptrdiff_t rows, columns, depth, a_stride, b_stride, c_stride;
  float alpha, beta;
  const float *a, *b;
  float* c;
};

constexpr int kRows = 6;               // of C, whose sums stay in registers
constexpr int kPanelBytes = 24 << 10;  // of B, which stay in the first cache

// Computes the columns from `left`, as many as fill the vectors.
template <int kLanes, int kVectors>
__attribute__((always_inline)) inline void MultiplyColumns(const Product& p, ptrdiff_t left) {
  typedef float Vector __attribute__((vector_size(sizeof(float) * kLanes)));
  using Line = Vector[kVectors];
  constexpr ptrdiff_t kWidth = kLanes * kVectors, kDepth = kPanelBytes / sizeof(Line);
  const ptrdiff_t width = std::min(kWidth, p.columns - left);
  Line panel[kDepth];
  for (ptrdiff_t top = 0; top == 0 || top < p.depth; top += kDepth) {
    const ptrdiff_t depth = std::min(kDepth, p.depth - top);
    const float beta = top == 0 ? p.beta : 1;
    if (width < kWidth) memset(panel, 0, depth * sizeof(Line));
    for (ptrdiff_t k = 0; k < depth; ++k) {
      const float* b = p.b + (top + k) * p.b_stride + left;
      width == kWidth ? memcpy(panel[k], b, sizeof(Line)) : memcpy(panel[k], b, width * sizeof *b);
    }
    for (ptrdiff_t row = 0; row < p.rows; row += kRows) {
      // The last row is read again to fill the block.
      const float* a[kRows];
      for (int r = 0; r < kRows; ++r) a[r] = p.a + std::min(row + r, p.rows - 1) * p.a_stride + top;
      Line sums[kRows] = {};
#pragma clang loop unroll(disable)
      for (ptrdiff_t k = 0; k < depth; ++k) {
#pragma unroll
        for (int r = 0; r < kRows; ++r) {
#pragma unroll
          for (int v = 0; v < kVectors; ++v) sums[r][v] += a[r][k] * panel[k][v];
        }
      }
      Line block[kRows];
#pragma unroll
      for (int r = 0; r < kRows; ++r) {
#pragma unroll
        for (int v = 0; v < kVectors; ++v) block[r][v] = p.alpha * sums[r][v];
      }
      for (ptrdiff_t r = 0; r < std::min<ptrdiff_t>(kRows, p.rows - row); ++r) {
        float* c = p.c + (row + r) * p.c_stride + left;
        ptrdiff_t done = 0;
        // Where beta is 0, C may hold NaNs.
        for (; done + kLanes <= width; done += kLanes) {
          Vector old = {};
          if (beta != 0) memcpy(&old, c + done, sizeof old);
          const Vector sum = block[r][done / kLanes] + beta * old;
          memcpy(c + done, &sum, sizeof sum);
        }
#pragma clang loop vectorize(disable) unroll(disable)
        for (const auto* rest = reinterpret_cast<const float*>(block[r]); done < width; ++done) {
          c[done] = beta != 0 ? rest[done] + beta * c[done] : rest[done];
        }
      }
    }
  }
}

template <int kLanes, int kVectors>
__attribute__((always_inline)) inline void Multiply(const Product& p, ptrdiff_t left = 0) {
  for (; p.columns - left > kLanes * (kVectors / 2); left += kLanes * kVectors) {
    MultiplyColumns<kLanes, kVectors>(p, left);
  }
  if constexpr (kVectors > 1) Multiply<kLanes, kVectors / 2>(p, left);
}

__attribute__((target("avx512f"), min_vector_width(512))) void WithAvx512(const Product& p) {
  Multiply<16, 4>(p);
}

__attribute__((target("avx2,fma"))) void WithAvx2(const Product& p) { Multiply<8, 2>(p); }

__attribute__((noinline)) void WithSse2(const Product& p) { Multiply<4, 2>(p); }

}  // namespace

dnnl_status_t dnnl_sgemm(char, char, int rows, int columns, int depth, float alpha, const float* a,
                         int a_stride, const float* b, int b_stride, float beta, float* c,
                         int c_stride) {
  const Product product = {rows,  columns, depth, a_stride, b_stride, c_stride,
                           alpha, beta,    a,     b,        c};
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f") && columns > 8) {
    WithAvx512(product);
  } else if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    WithAvx2(product);
  } else {
    WithSse2(product);
  }
  return 0;
}
