# Each component's C interface. Headers ship with all that they include. The key of each list is
# a tag that the target must have, or `always`. Exports are the linker's patterns; verify-symbols
# checks the result against the headers.

core:
  headers:
    always:
      - tensorflow/lite/builtin_ops.h
      - tensorflow/lite/c/builtin_op_data.h
      - tensorflow/lite/c/c_api.h
      - tensorflow/lite/c/c_api_experimental.h
      - tensorflow/lite/c/c_api_opaque.h
      - tensorflow/lite/c/c_api_types.h
      - tensorflow/lite/c/common.h
      - tensorflow/lite/core/async/interop/c/types.h
      - tensorflow/lite/profiling/telemetry/c/telemetry_setting.h
      - tflite_forge/subgraph_hook.h
    jni: [tensorflow/lite/c/jni/jni_utils.h]
    nnapi: [tensorflow/lite/delegates/nnapi/nnapi_delegate_c_api.h]
    xnnpack:
      - tensorflow/lite/acceleration/configuration/c/xnnpack_plugin.h
      - tensorflow/lite/delegates/xnnpack/xnnpack_delegate.h
  # The functions named have no TFL_CAPI_EXPORT, which is all that a DLL goes by.
  exports: [TfLite*, Java_*, TfLiteFloatArrayCreate, TfLiteFloatArrayFree, TfLiteIntArrayCopy,
            TfLiteIntArrayCreate, TfLiteIntArrayEqual, TfLiteIntArrayFree, TfLiteTensorRealloc,
            TfLiteTypeGetName]

flex:
  headers:
    always: [tflite_forge/flex_delegate.h]
  exports: [TfLiteFlex*, tflite_plugin_*, Java_*]

gpu:
  headers:
    elf: [tensorflow/lite/delegates/gpu/delegate.h, tflite_forge/gpu_plugin.h]
    macho: [tensorflow/lite/delegates/gpu/metal_delegate.h]
  exports: [TfLiteGpu*, TFLGpuDelegate*, tflite_plugin_*, Java_*]
