// On x86-64, TensorFlow gives the blocks of its convolutions and matrix products to oneDNN, which
// is many megabytes. This is the part of oneDNN's interface that it calls; see flex/intel/sgemm.cc.
#pragma once

using dnnl_status_t = int;

// C = alpha * A * B + beta * C, all row-major. TensorFlow never asks for a transpose.
dnnl_status_t dnnl_sgemm(char, char, int rows, int columns, int depth, float alpha, const float* a,
                         int a_stride, const float* b, int b_stride, float beta, float* c,
                         int c_stride);

// Named in a template that no kernel of ours uses.
dnnl_status_t dnnl_gemm_u8s8s32(...);
