# TFLite's interpreter and builtin kernels. plan/catalogue.py explains the keys.

public_headers:
  source: native
  includes: [include]

jni_headers:
  source: jdk
  includes: [include, include/linux, include/darwin]

fp16: {source: fp16, includes: [include]}
fxdiv: {source: fxdiv, includes: [include]}

pthreadpool:
  source: pthreadpool
  component: core
  uses: [fxdiv]
  includes: [include]
  optimize: speed
  copts: [-D_GNU_SOURCE, -DPTHREADPOOL_USE_FUTEX=0]
  files: ["src/{memory,portable-api,pthreads}.c"]

cpuinfo: &cpuinfo
  source: cpuinfo
  component: core
  includes: [., include]
  private_includes: [src]
  copts: [-D_GNU_SOURCE, -DCPUINFO_LOG_LEVEL=0]
  files: ["src/{api,cache,init}.c"]
cpuinfo_x86:
  {<<: *cpuinfo, when: [intel], files: [src/x86/*.c, src/x86/cache/*.c], exclude: ["*/mockcpuid.c"]}
cpuinfo_arm: {<<: *cpuinfo, when: [arm], files: ["src/arm/{cache,uarch}.c"]}
cpuinfo_elf:
  {<<: *cpuinfo, when: [elf], files: ["src/linux/{cpulist,multiline,processors,smallfile}.c"]}
cpuinfo_elf_x86: {<<: *cpuinfo, when: [elf, intel], files: [src/x86/linux/*.c]}
cpuinfo_elf_arm:
  <<: *cpuinfo
  when: [elf, arm]
  files: ["src/arm/linux/{chipset,clusters,cpuinfo,hwcap,init,midr}.c"]
cpuinfo_aarch64: {<<: *cpuinfo, when: [elf, aarch64], files: [src/arm/linux/aarch64-isa.c]}
cpuinfo_armv7: {<<: *cpuinfo, when: [armv7], files: [src/arm/linux/aarch32-isa.c]}
cpuinfo_android: {<<: *cpuinfo, when: [android, arm], files: [src/arm/android/properties.c]}
cpuinfo_apple_x86: {<<: *cpuinfo, when: [macho, intel], files: ["src/{,x86/}mach/*.c"]}
cpuinfo_apple_arm: {<<: *cpuinfo, when: [macho, arm], files: ["src/{,arm/}mach/*.c"]}
cpuinfo_windows:
  {<<: *cpuinfo, when: [windows], copts: [-DCPUINFO_LOG_LEVEL=0, -UNOMINMAX], files: [src/x86/windows/init.c]}

ruy: &ruy
  source: ruy
  component: core
  uses: [cpuinfo]
  includes: [.]
  optimize: speed
  unity: true
  copts: [-DRUY_HAVE_CPUINFO]
  files: [ruy/*.cc]
  exclude: ["*test*", "*avx*", ruy/benchmark.cc, ruy/pmu.cc]
ruy_avx: {<<: *ruy, when: [intel], copts: [-mavx], files: [ruy/*_avx.cc], exclude: []}
ruy_avx2:
  {<<: *ruy, when: [intel], copts: [-mavx2, -mfma], files: [ruy/*_avx2_fma.cc], exclude: []}
ruy_avx512:
  <<: *ruy
  when: [intel]
  copts: [-mavx512f, -mavx512vl, -mavx512cd, -mavx512bw, -mavx512dq]
  files: [ruy/*_avx512.cc]
  exclude: []

tensorflow_version:
  source: native
  defines: [TF_MAJOR_VERSION=2, TF_MINOR_VERSION=22, TF_PATCH_VERSION=0, 'TF_VERSION_SUFFIX=""']

tflite: &tflite
  source: tensorflow
  component: core
  uses: [tensorflow_version, flatbuffers, abseil, eigen, fp16, gemmlowp, ruy, pthreadpool, farmhash,
         fft2d_headers]
  includes: [.]
  defines:
    - EIGEN_MPL2_ONLY
    - TFLITE_HAVE_CPUINFO
    - TFLITE_KERNEL_USE_XNNPACK  # all subgraphs share one pool of threads
    - TFLITE_WITH_RUY
    - TF_LITE_DISABLE_X86_NEON
    # The interpreter reads these too: without them it gives XNNPACK no model that lacks floats.
    - XNNPACK_DELEGATE_ENABLE_QS8
    - XNNPACK_DELEGATE_ENABLE_QU8
  precompiled: tflite_precompiled
  files:
    - tensorflow/compiler/mlir/lite/allocation.cc
    - tensorflow/compiler/mlir/lite/core/{api/error_reporter,model_builder_base}.cc
    - tensorflow/compiler/mlir/lite/{experimental/remat/metadata_util,schema/schema_utils}.cc
    - tensorflow/compiler/mlir/lite/utils/string_utils.cc
    - tensorflow/lite/{arena_planner,array,external_cpu_backend_context,graph_info}.cc
    - tensorflow/lite/{minimal_logging,mutable_op_resolver,simple_memory_arena}.cc
    - tensorflow/lite/{stderr_reporter,string_util,tensorflow_profiler_logger_shim,util}.cc
    - tensorflow/lite/c/{c_api_opaque_internal,common_internal}.cc
    - tensorflow/lite/core/{interpreter,interpreter_builder,interpreter_experimental}.cc
    - tensorflow/lite/core/{signature_runner,subgraph}.cc
    - tensorflow/lite/core/api/{flatbuffer_conversions,op_resolver,tensor_utils}.cc
    - tensorflow/lite/core/async/{async_signature_runner,async_subgraph,task_internal}.cc
    - tensorflow/lite/delegates/{interpreter_utils,telemetry,utils}.cc
    - tensorflow/lite/experimental/resource/*.cc
    - tensorflow/lite/kernels/{cpu_backend_context,kernel_util}.cc
    - tensorflow/lite/kernels/internal/utils/sparsity_format_converter.cc
    - tensorflow/lite/profiling/{platform_profiler,root_profiler}.cc
    - tensorflow/lite/profiling/telemetry/{profiler,telemetry}.cc
  exclude: ["*_test.cc"]

tflite_precompiled: {source: native, uses: [tflite], header: config/precompiled_tflite.h}
builtins_precompiled: {source: native, uses: [tflite], header: config/precompiled_builtins.h}

tflite_on_android:
  <<: *tflite
  when: [android]
  files: [tensorflow/lite/minimal_logging_android.cc, tensorflow/lite/profiling/atrace_profiler.cc]
tflite_on_posix:
  {<<: *tflite, when: [posix], files: [tensorflow/compiler/mlir/lite/mmap_allocation.cc]}
tflite_on_linux: &desktop
  {<<: *tflite, when: [linux], files: [tensorflow/lite/minimal_logging_default.cc]}
tflite_on_apple: {<<: *desktop, when: [macho]}
tflite_on_windows:
  <<: *tflite
  when: [windows]
  files:
    - tensorflow/compiler/mlir/lite/mmap_allocation_disabled.cc
    - tensorflow/lite/minimal_logging_default.cc

# Much of the C API has no export attribute, so these files export by default.
tflite_c_api: &c_api
  <<: *tflite
  always_link: true
  copts: [-fvisibility=default]
  files:
    - tensorflow/lite/core/c/{c_api,c_api_experimental,c_api_opaque,common,operator}.cc
    - tensorflow/lite/core/async/interop/c/types.cc
    - tensorflow/lite/profiling/telemetry/c/telemetry_setting_internal.cc

core_hooks: &hooks
  <<: *tflite
  source: native
  uses: [tflite, public_headers]
  includes: []
  private_includes: [core]
  always_link: true
  files: [core/*.cc]
core_hooks_on_ios: {<<: *hooks, when: [ios], files: [core/ios/*.cc]}

tflite_jni:
  <<: *tflite
  when: [jni]
  uses: [tflite, jni_headers]
  always_link: true
  files:
    - tensorflow/lite/java/src/main/native/*.cc
    - tensorflow/lite/delegates/nnapi/java/src/main/native/nnapi_delegate_impl_jni.cc
    - tensorflow/lite/core/tools/verifier_internal.cc
tflite_jni_c_api:
  {<<: *c_api, when: [jni], uses: [tflite, jni_headers], files: [tensorflow/lite/c/jni/jni_utils.cc]}

nnapi:
  <<: *tflite
  when: [nnapi]
  files: [tensorflow/lite/delegates/nnapi/nnapi_delegate.cc]
  optional_ops: [ABS, ADD, ARG_MAX, ARG_MIN, AVERAGE_POOL_2D, BATCH_MATMUL, BATCH_TO_SPACE_ND,
    BIDIRECTIONAL_SEQUENCE_LSTM, CAST, CONCATENATION, CONV_2D, COS, DENSIFY, DEPTHWISE_CONV_2D,
    DEPTH_TO_SPACE, DEQUANTIZE, DIV, ELU, EMBEDDING_LOOKUP, EQUAL, EXP, EXPAND_DIMS, FILL, FLOOR,
    FULLY_CONNECTED, GATHER, GREATER, GREATER_EQUAL, HARD_SWISH, HASHTABLE_LOOKUP, L2_NORMALIZATION,
    L2_POOL_2D, LEAKY_RELU, LESS, LESS_EQUAL, LOCAL_RESPONSE_NORMALIZATION, LOG, LOGICAL_AND,
    LOGICAL_NOT, LOGICAL_OR, LOGISTIC, LOG_SOFTMAX, LSH_PROJECTION, LSTM, MAXIMUM, MAX_POOL_2D,
    MEAN, MINIMUM, MIRROR_PAD, MUL, NEG, NOT_EQUAL, PACK, PAD, PADV2, POW, PRELU, QUANTIZE,
    REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, RELU, RELU6, RELU_N1_TO_1, RESHAPE,
    RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR, REVERSE_V2, RNN, RSQRT, SELECT, SIN, SLICE, SOFTMAX,
    SPACE_TO_BATCH_ND, SPACE_TO_DEPTH, SPLIT, SPLIT_V, SQRT, SQUARED_DIFFERENCE, SQUEEZE,
    STRIDED_SLICE, SUB, SUM, SVDF, TANH, TILE, TOPK_V2, TRANSPOSE, TRANSPOSE_CONV,
    UNIDIRECTIONAL_SEQUENCE_LSTM, UNIDIRECTIONAL_SEQUENCE_RNN, UNPACK]
nnapi_helpers:
  <<: *tflite
  when: [nnapi]
  links: [farmhash/]
  files:
    - tensorflow/lite/delegates/nnapi/quant_lstm_sup.cc
    - tensorflow/lite/delegates/serialization.cc
    - tensorflow/lite/nnapi/{nnapi_implementation,nnapi_util}.cc
nnapi_c_api:
  {<<: *c_api, when: [nnapi], files: [tensorflow/lite/delegates/nnapi/nnapi_delegate_c_api.cc]}
no_nnapi:
  <<: *tflite
  when: [no-nnapi]
  files:
    - tensorflow/lite/delegates/nnapi/nnapi_delegate_disabled.cc
    - tensorflow/lite/nnapi/nnapi_implementation_disabled.cc

# What these files hold depends on the processor, which the index cannot follow.
tflite_math: &math
  <<: *tflite
  optimize: speed
  precompiled: builtins_precompiled
  files:
    - tensorflow/lite/kernels/internal/{common,quantization_util}.cc
    - tensorflow/lite/kernels/internal/{runtime_shape,tensor_ctypes}.cc
    - tensorflow/lite/kernels/internal/optimized/{cpu_check,neon_tensor_utils}.cc
    - tensorflow/lite/kernels/internal/optimized/4bit/fully_connected_reference.cc
tflite_math_on_arm:
  <<: *math
  when: [arm]
  files: ["tensorflow/lite/kernels/internal/{tensor_utils,reference/portable_tensor_utils}.cc"]
tflite_math_on_intel:
  <<: *hooks
  when: [intel]
  always_link: false
  optimize: speed
  precompiled: null
  files: [core/intel/*.cc]

# This file has the include guard of a header, so it is empty after the precompiled one.
tflite_activations:
  <<: *tflite
  optimize: speed
  precompiled: null
  files: [tensorflow/lite/kernels/internal/portable_tensor_utils.cc]

tflite_kernels: &kernels
  <<: *tflite
  component: null
  role: builtins
  typed: [activations, batch_matmul, cast, comparisons, conv, depthwise_conv, fully_connected, pad,
          reduce, transpose_conv]
  optimize: speed
  precompiled: builtins_precompiled
  files:
    - tensorflow/lite/kernels/*.cc
    - tensorflow/lite/kernels/gradient/bcast_grad_args.cc
    - tensorflow/lite/kernels/internal/{kernel_utils,spectrogram,transpose_utils}.cc
    - tensorflow/lite/kernels/internal/{mfcc,mfcc_dct,mfcc_mel_filterbank}.cc
    - tensorflow/lite/kernels/internal/reference/comparisons.cc
    - tensorflow/lite/kernels/perception/{dense_image_warp,max_pool_with_argmax,max_unpooling_2d}.cc
  exclude:
    - "*test*"
    - "*_wrapper.cc"
    - "*/{cpu_backend_context,cpu_backend_gemm_eigen,deprecated_backends,eigen_support}.cc"
    - "*/kernels/{kernel_util,random_ops,register_ref}.cc"

tflite_random_ops:
  <<: *kernels
  typed: []
  private_includes: [third_party/xla, third_party/xla/third_party/tsl]
  files: [tensorflow/lite/kernels/random_ops.cc]
  exclude: []

# TFLite's own ParseExample is written against TensorFlow's framework.
tflite_parse_example:
  source: tensorflow
  role: builtins
  uses: [tensorflow, flatbuffers]
  precompiled: tensorflow_precompiled
  files: ["tensorflow/lite/kernels/parse_example/{example_proto_fast_parsing,parse_example}.cc"]

tflite_genai_ops:
  <<: *kernels
  typed: []
  files: ["tensorflow/lite/experimental/genai/{external_kvcache,kvcache,sdpa}.cc"]

tflite_microfrontend:
  <<: *kernels
  typed: []
  uses: [tflite, kissfft]
  custom_ops:
    AudioMicrofrontend: [tflite::ops::custom::Register_AUDIO_MICROFRONTEND, 1]
  files: ["tensorflow/lite/experimental/microfrontend/{audio_microfrontend.cc,lib/*.c,lib/*.cc}"]
  exclude: ["*{_io,_main,_generator}.c"]

custom_op_headers: {source: native, includes: [custom_ops]}
mediapipe_ops:
  source: mediapipe
  role: builtins
  uses: [tflite, custom_op_headers]
  includes: [.]
  optimize: speed
  precompiled: tflite_precompiled
  custom_ops:
    Convolution2DTransposeBias: [mediapipe::tflite_operations::RegisterConvolution2DTransposeBias, 1]
    KmeansEmbeddingLookup: [mediapipe::tflite_operations::Register_KmeansEmbeddingLookup, 1]
    Landmarks2TransformMatrix:
      [mediapipe::tflite_operations::RegisterLandmarksToTransformMatrixV2, 2]
    MaxPoolingWithArgmax2D: [mediapipe::tflite_operations::RegisterMaxPoolingWithArgmax2D, 1]
    NGramHash: [mediapipe::tflite_operations::Register_NGRAM_HASH, 1]
    Resampler: [mediapipe::tflite_operations::RegisterResampler, 1]
    TransformLandmarks: [mediapipe::tflite_operations::RegisterTransformLandmarksV2, 2]
    TransformTensorBilinear: [mediapipe::tflite_operations::RegisterTransformTensorBilinearV2, 2]
  files:
    - mediapipe/util/tflite/operations/*.cc
    - "mediapipe/tasks/cc/text/language_detector/custom_ops/**/*.{c,cc}"
own_custom_ops:
  source: native
  role: builtins
  uses: [mediapipe_ops]
  custom_ops:
    MaxUnpooling2D: [tflite_forge::RegisterMaxUnpooling2D, 1]
  files: [custom_ops/*.cc]
