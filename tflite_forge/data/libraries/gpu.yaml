# The GPU delegate. plan/catalogue.py explains the keys.

gpu_config: {source: native, includes: [gpu/include]}
opencl_headers:
  source: opencl-headers
  includes: [.]
  defines:
    - CL_TARGET_OPENCL_VERSION=300
    - cl_ndrange_kernel_command_properties_khr=cl_command_properties_khr  # renamed since
gl_headers: {source: libglvnd, includes: [include], defines: [EGL_NO_X11, EGL_EGLEXT_PROTOTYPES]}

gpu_schemas:
  source: schemas
  component: generated
  includes: [.]
  files:
    - tensorflow/lite/delegates/gpu/gl/{common,metadata,workgroups}.fbs
    - tensorflow/lite/delegates/gpu/metal/inference_context.fbs
    - tensorflow/lite/experimental/acceleration/compatibility/database.fbs

gpu: &gpu
  source: tensorflow
  component: gpu
  uses: [tflite, gpu_config, gpu_schemas, opencl_headers, gl_headers]
  private_includes: [tensorflow/lite/delegates/gpu/common, tensorflow/lite/delegates/gpu/common/task]
  copts: [-frtti]
  precompiled: gpu_precompiled
  links: [abseil/absl/, native/abseil/, farmhash/]
  files: [tensorflow/lite/delegates/gpu/common/**/*.cc]
  exclude:
    - "*test*"
    - "*/gl/{android_sync,api,serialization}.cc"
    - "*/gl/converters/*"
    - "*/cl/gpu_api_delegate.cc"

gpu_precompiled:
  {<<: *gpu, component: null, precompiled: null, header: gpu/include/precompiled_gpu.h, files: []}

gpu_opencl_and_opengl:
  <<: *gpu
  when: [elf]
  files:
    - tensorflow/lite/delegates/gpu/{api,tflite_profile}.cc
    - tensorflow/lite/delegates/gpu/{cl,gl}/**/*.cc
    - tensorflow/lite/experimental/acceleration/compatibility/android_info.cc

gpu_metal:
  <<: *gpu
  when: [macho]
  always_link: true
  precompiled: null
  copts: [-frtti, -xobjective-c++, -fobjc-arc]
  files: [tensorflow/lite/delegates/gpu/metal_delegate.mm, tensorflow/lite/delegates/gpu/metal/*.mm]
gpu_metal_helpers:
  source: llvm
  component: gpu
  when: [macho]
  files: [compiler-rt/lib/builtins/os_version_check.c]

gpu_c_api:
  <<: *gpu
  when: [elf]
  always_link: true
  # Upstream's plugin reads every option as another one, and so loses precision unasked.
  copts: [-frtti, -Dtflite_plugin_create_delegate=unused_create,
          -Dtflite_plugin_destroy_delegate=unused_destroy]
  files: ["tensorflow/lite/delegates/gpu/{delegate,delegate_options}.cc"]

gpu_plugin:
  source: native
  component: gpu
  when: [elf]
  uses: [tflite, public_headers]
  always_link: true
  files: [gpu/plugin.cc]

gpu_async:
  <<: *gpu
  when: [android]
  files:
    - tensorflow/lite/core/async/task_internal.cc
    - tensorflow/lite/async/backend_async_kernel_interface.cc
    - tensorflow/lite/core/async/c/{async_kernel,task}.cc
    - tensorflow/lite/core/async/interop/{attribute_map_internal,reconcile_fns,variant}.cc
    - tensorflow/lite/core/async/interop/c/{attribute_map,constants,types}.cc
    - tensorflow/lite/delegates/gpu/android_hardware_buffer.cc
    - tensorflow/lite/delegates/utils/{async_type_helpers,sync_fence,utils}.cc

gpu_egl_extensions:
  <<: *gpu
  when: [android]
  precompiled: null
  copts: [-UEGL_EGLEXT_PROTOTYPES]  # they declare pointers with those functions' names
  files: ["tensorflow/lite/delegates/gpu/{async_buffers,gl/android_sync}.cc"]
  exclude: []

gpu_jni:
  <<: *gpu
  when: [jni]
  uses: [gpu, jni_headers]
  always_link: true
  files:
    - tensorflow/lite/delegates/gpu/java/src/main/native/*.cc
    - tensorflow/lite/experimental/acceleration/compatibility/canonicalize_value.cc
    - tensorflow/lite/experimental/acceleration/compatibility/{devicedb,gpu_compatibility}.cc
    - tensorflow/lite/{c/jni,java/src/main/native}/jni_utils.cc
gpu_compatibility_list:
  {source: native, component: gpu, when: [jni], uses: [tflite], files: [gpu/compatibility_list.S]}

# The delegate has its own hidden copy of the helpers that it shares with the interpreter.
gpu_tflite_helpers: &helpers
  source: tensorflow
  component: gpu
  uses: [tflite]
  precompiled: tflite_precompiled
  files:
    - tensorflow/lite/{array,minimal_logging,util}.cc
    - tensorflow/compiler/mlir/lite/{core/api/error_reporter,schema/schema_utils}.cc
    - tensorflow/lite/core/api/flatbuffer_conversions.cc
    - tensorflow/lite/core/c/common.cc
    - tensorflow/lite/delegates/{serialization,utils}.cc
    - tensorflow/lite/kernels/kernel_util.cc
    - tensorflow/lite/kernels/internal/{quantization_util,runtime_shape,tensor_ctypes}.cc
    - tensorflow/lite/kernels/internal/utils/sparsity_format_converter.cc
    - tensorflow/lite/profiling/telemetry/telemetry.cc
    - tensorflow/lite/tools/versioning/{gpu_compatibility,op_signature}.cc
gpu_on_android: {<<: *helpers, when: [android], files: [tensorflow/lite/minimal_logging_android.cc]}
gpu_on_linux: &desktop
  {<<: *helpers, when: [linux], files: [tensorflow/lite/minimal_logging_default.cc]}
gpu_on_apple: {<<: *desktop, when: [macho]}
