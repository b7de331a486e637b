# XNNPACK. It picks a microkernel at run time, so each instruction set has its own flags.
# plan/catalogue.py explains the keys.

xnnpack: &xnnpack
  source: xnnpack
  component: core
  when: [xnnpack]
  uses: [cpuinfo, fxdiv, pthreadpool]
  includes: [., include]
  defines: [XNN_LOG_LEVEL=0, XNN_ENABLE_ASSEMBLY=1, XNN_ENABLE_CPUINFO=1, XNN_ENABLE_SPARSE=1,
            XNN_ENABLE_ARM_DOTPROD=1, XNN_ENABLE_ARM_I8MM=1, XNN_ENABLE_ARM_FP16_SCALAR=1,
            XNN_ENABLE_ARM_FP16_VECTOR=1, XNN_ENABLE_SSE=1, XNN_ENABLE_SSE2=1, XNN_ENABLE_SSSE3=1,
            XNN_ENABLE_SSE41=1, XNN_ENABLE_AVX=1, XNN_ENABLE_F16C=1, XNN_ENABLE_FMA3=1,
            XNN_ENABLE_AVX2=1, XNN_ENABLE_AVXVNNI=1, XNN_ENABLE_AVX256SKX=1,
            XNN_ENABLE_AVX256VNNI=1, XNN_ENABLE_AVX512F=1, XNN_ENABLE_AVX512SKX=1,
            XNN_ENABLE_AVX512VNNI=1, XNN_ENABLE_AVX512VNNIGFNI=1]
  # These are read in C expressions too, so they cannot be left undefined.
  copts: [-DXNN_ENABLE_AVX256VNNIGFNI=0, -DXNN_ENABLE_AVX512AMX=0, -DXNN_ENABLE_AVX512BF16=0,
          -DXNN_ENABLE_AVX512FP16=0, -DXNN_ENABLE_AVX512VBMI=0, -DXNN_ENABLE_AVXVNNIINT8=0]
  files:
    - "src/*.{c,cc}"
    - "src/{configs,enums,operators,subgraph,tables,xnnpack}/*.c"
    - src/subgraph/rewrites/*.cc
  exclude: [src/operator-run.c, src/indirection.c, "src/configs/{gemm,dwconv}-config.c"]
xnnpack_loops:
  <<: *xnnpack
  optimize: speed
  files: [src/operator-run.c, src/indirection.c, src/reference/packing.cc]
  exclude: []
xnnpack_fallbacks:
  {<<: *xnnpack, files: ["src/reference/{binary,unary}-elementwise.cc"]}
xnnpack_large_tables:
  <<: *xnnpack
  files: ["src/configs/{gemm,dwconv}-config.c"]
  exclude: []
  optional_microkernels: &by_type
    bf16: [bfloat16]
    qb4w: [int4, uint4]
    qc2w: [int2]
    qc4w: [int4, uint4]
    qc8w: [int2, int4, int8, uint4]
    qs8: [int8]
    qu8: [uint8]

xnnpack_schemas:
  source: schemas
  component: generated
  includes: [.]
  files: [tensorflow/lite/delegates/xnnpack/weight_cache_schema.fbs]

xnnpack_delegate_helpers: &delegate
  source: tensorflow
  component: core
  when: [xnnpack]
  uses: [tflite, xnnpack, xnnpack_schemas]
  always_link: true
  copts: [-fvisibility=default]
  precompiled: builtins_precompiled
  files: [tensorflow/lite/core/acceleration/configuration/c/xnnpack_plugin.cc]
xnnpack_weight_cache: &weight_cache
  <<: *delegate
  always_link: false
  copts: []
  files:
    - tensorflow/lite/delegates/xnnpack/{file_util,mmap_handle,quantization_util,weight_cache}.cc
xnnpack_weight_cache_on_windows:
  <<: *weight_cache
  when: [xnnpack, windows]
  files: [tensorflow/lite/delegates/xnnpack/windows_util.cc]
xnnpack_delegate:
  <<: *delegate
  files: [tensorflow/lite/delegates/xnnpack/xnnpack_delegate.cc]
  optional_microkernels: *by_type
  optional_ops: [ABS, ADD, ASSIGN_VARIABLE, AVERAGE_POOL_2D, BATCH_MATMUL, CEIL, CONCATENATION,
    CONV_2D, COS, CUSTOM, DEPTHWISE_CONV_2D, DEPTH_TO_SPACE, DEQUANTIZE, DIV, ELU, EXP, EXPAND_DIMS,
    FLOOR, FULLY_CONNECTED, GELU, HARD_SWISH, LEAKY_RELU, LOGISTIC, MAXIMUM, MAX_POOL_2D, MEAN,
    MINIMUM, MUL, NEG, PAD, PRELU, QUANTIZE, READ_VARIABLE, REDUCE_MAX, REDUCE_MIN, RELU, RELU6,
    RELU_N1_TO_1, RESHAPE, RESIZE_BILINEAR, ROUND, RSQRT, SIN, SLICE, SOFTMAX, SPACE_TO_DEPTH,
    SPLIT, SQRT, SQUARE, SQUARED_DIFFERENCE, STABLEHLO_COMPOSITE, STRIDED_SLICE, SUB, SUM, TANH,
    TRANSPOSE, TRANSPOSE_CONV, VAR_HANDLE]

xnnpack_microkernels: &microkernels
  <<: *xnnpack
  optimize: speed
  copts: []
  unity: true
  clashing_names: [load_tail_reduce_minmax_f32, safe_load_u64, xnn_packed2planar]
  files: []
  exclude: [src/qp8-*]  # only wrappers of KleidiAI

xnnpack_scalar: &scalar
  <<: *microkernels
  cmake_lists: [cmake/gen/scalar_microkernels.cmake]
  exclude: [src/qp8-*, src/f16-v*]
# These emulate float16 arithmetic. Few models reach them, and -O2 would take 15 seconds.
xnnpack_scalar_float16:
  {<<: *scalar, optimize: size, exclude: ["src/[!f]*", src/f32*, "src/f16-[!v]*"]}

xnnpack_sse:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-msse]
  cmake_lists: [cmake/gen/sse_microkernels.cmake]
xnnpack_sse2:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-msse2]
  cmake_lists: [cmake/gen/sse2_microkernels.cmake]
xnnpack_sse2fma:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-msse2]
  cmake_lists: [cmake/gen/sse2fma_microkernels.cmake]
xnnpack_ssse3:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-mssse3]
  cmake_lists: [cmake/gen/ssse3_microkernels.cmake]
xnnpack_sse41:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-msse4.1]
  cmake_lists: [cmake/gen/sse41_microkernels.cmake]
xnnpack_avx:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-mavx]
  cmake_lists: [cmake/gen/avx_microkernels.cmake]
xnnpack_f16c:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-mf16c]
  cmake_lists: [cmake/gen/f16c_microkernels.cmake]
xnnpack_fma3:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-mf16c, -mfma]
  cmake_lists: [cmake/gen/fma3_microkernels.cmake]
xnnpack_avx2:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-mf16c, -mfma, -mavx2]
  cmake_lists: [cmake/gen/avx2_microkernels.cmake]
xnnpack_avx512f:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-mavx512f]
  cmake_lists: [cmake/gen/avx512f_microkernels.cmake]
xnnpack_avx512skx:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-march=skylake-avx512]
  cmake_lists: [cmake/gen/avx512skx_microkernels.cmake]
xnnpack_avx512vnni:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-march=cascadelake]
  cmake_lists: [cmake/gen/avx512vnni_microkernels.cmake]
xnnpack_avxvnni:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-mf16c, -mfma, -mavx2, -mavxvnni, -mgfni]
  cmake_lists: [cmake/gen/avxvnni_microkernels.cmake]
xnnpack_avx256skx:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-march=skylake-avx512]
  cmake_lists: [cmake/gen/avx256skx_microkernels.cmake]
xnnpack_avx256vnni:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-march=cascadelake]
  cmake_lists: [cmake/gen/avx256vnni_microkernels.cmake]
xnnpack_avx512vnnigfni:
  <<: *microkernels
  when: [xnnpack, intel]
  copts: [-march=cascadelake, -mgfni]
  cmake_lists: [cmake/gen/avx512vnnigfni_microkernels.cmake]
xnnpack_amd64:
  <<: *microkernels
  when: [xnnpack, x86_64, posix]
  unity: false
  exclude: ["*bf16*"]
  copts: [-march=cascadelake]
  cmake_lists: [cmake/gen/amd64_microkernels.cmake]

xnnpack_neon:
  <<: *microkernels
  when: [xnnpack, aarch64]
  cmake_lists: [cmake/gen/neon_microkernels.cmake]
xnnpack_neonfp16:
  <<: *microkernels
  when: [xnnpack, aarch64]
  cmake_lists: [cmake/gen/neonfp16_microkernels.cmake]
xnnpack_neonfma:
  <<: *microkernels
  when: [xnnpack, aarch64]
  cmake_lists: [cmake/gen/neonfma_microkernels.cmake]
xnnpack_neonv8:
  <<: *microkernels
  when: [xnnpack, aarch64]
  cmake_lists: [cmake/gen/neonv8_microkernels.cmake]
xnnpack_neon_aarch64:
  <<: *microkernels
  when: [xnnpack, aarch64]
  cmake_lists: [cmake/gen/neon_aarch64_microkernels.cmake]
xnnpack_neonfma_aarch64:
  <<: *microkernels
  when: [xnnpack, aarch64]
  cmake_lists: [cmake/gen/neonfma_aarch64_microkernels.cmake]
xnnpack_fp16arith:
  <<: *microkernels
  when: [xnnpack, aarch64]
  copts: [-march=armv8.2-a+fp16]
  cmake_lists: [cmake/gen/fp16arith_microkernels.cmake]
xnnpack_neonfp16arith:
  <<: *microkernels
  when: [xnnpack, aarch64]
  copts: [-march=armv8.2-a+fp16]
  cmake_lists: [cmake/gen/neonfp16arith_microkernels.cmake]
xnnpack_neonfp16arith_aarch64:
  <<: *microkernels
  when: [xnnpack, aarch64]
  copts: [-march=armv8.2-a+fp16]
  cmake_lists: [cmake/gen/neonfp16arith_aarch64_microkernels.cmake]
xnnpack_neondot:
  <<: *microkernels
  when: [xnnpack, aarch64]
  copts: [-march=armv8.2-a+dotprod]
  cmake_lists: [cmake/gen/neondot_microkernels.cmake]
xnnpack_neondot_aarch64:
  <<: *microkernels
  when: [xnnpack, aarch64]
  copts: [-march=armv8.2-a+dotprod]
  cmake_lists: [cmake/gen/neondot_aarch64_microkernels.cmake]
xnnpack_neondotfp16arith:
  <<: *microkernels
  when: [xnnpack, aarch64]
  copts: [-march=armv8.2-a+dotprod+fp16]
  cmake_lists: [cmake/gen/neondotfp16arith_microkernels.cmake]
xnnpack_neoni8mm:
  <<: *microkernels
  when: [xnnpack, aarch64]
  copts: [-march=armv8.2-a+i8mm+fp16]
  cmake_lists: [cmake/gen/neoni8mm_microkernels.cmake]
xnnpack_assembly:
  <<: *microkernels
  when: [xnnpack, aarch64]
  unity: false
  copts: [-march=armv8.2-a+fp16+dotprod]
  cmake_lists: [cmake/gen/aarch64_microkernels.cmake]

xnnpack_armv7_armsimd32:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -mfpu=vfp]
  cmake_lists: [cmake/gen/armsimd32_microkernels.cmake]
xnnpack_armv7_neon:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -mfpu=neon]
  cmake_lists: [cmake/gen/neon_microkernels.cmake]
xnnpack_armv7_neonfp16:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -mfpu=neon-fp16]
  cmake_lists: [cmake/gen/neonfp16_microkernels.cmake]
xnnpack_armv7_neonfma:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -mfpu=neon-vfpv4]
  cmake_lists: [cmake/gen/neonfma_microkernels.cmake]
xnnpack_armv7_neonv8:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -march=armv8-a, -mfpu=neon-fp-armv8]
  cmake_lists: [cmake/gen/neonv8_microkernels.cmake]
xnnpack_armv7_fp16arith:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -march=armv8.2-a+fp16, -mfpu=fp-armv8]
  cmake_lists: [cmake/gen/fp16arith_microkernels.cmake]
xnnpack_armv7_neonfp16arith:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -march=armv8.2-a+fp16, -mfpu=neon-fp-armv8]
  cmake_lists: [cmake/gen/neonfp16arith_microkernels.cmake]
xnnpack_armv7_neondot:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -march=armv8.2-a+dotprod, -mfpu=neon-fp-armv8]
  cmake_lists: [cmake/gen/neondot_microkernels.cmake]
xnnpack_armv7_neondotfp16arith:
  <<: *microkernels
  when: [xnnpack, armv7]
  copts: [-marm, -march=armv8.2-a+dotprod+fp16, -mfpu=neon-fp-armv8]
  cmake_lists: [cmake/gen/neondotfp16arith_microkernels.cmake]
xnnpack_armv7_assembly:
  <<: *microkernels
  when: [xnnpack, armv7]
  unity: false
  copts: [-marm, -march=armv8.2-a+dotprod+fp16, -mfpu=neon-fp-armv8]
  cmake_lists: [cmake/gen/aarch32_microkernels.cmake]
