# TensorFlow and our Flex delegate. plan/catalogue.py explains the keys.

tensorflow_config:
  source: native
  includes: [config]
  uses: [tensorflow_version]
  defines: [IS_MOBILE_PLATFORM, SUPPORT_SELECTIVE_REGISTRATION, SELECTIVE_REGISTRATION,
            TF_LEAN_BINARY, EIGEN_MAX_ALIGN_BYTES=64, EIGEN_AVOID_STL_ARRAY, EIGEN_USE_THREADS=,
            EIGEN_NEON_GEBP_NR=4, EIGEN_MPL2_ONLY]

tensorflow_protos:
  source: protos
  uses: [protobuf]
  includes: [.]
  precompiled: protobuf_precompiled
  files:
    - tensorflow/core/{example,framework,lib/core,util,util/quantization}/*.proto
    - tensorflow/core/protobuf/{cluster,config,control_flow,debug,error_codes}.proto
    - tensorflow/core/protobuf/{data_service,rewriter_config,tensor_bundle,verifier_config}.proto
    - tensorflow/core/protobuf/{composite_tensor_variant,rpc_options,struct}.proto
    - third_party/xla/xla/tsl/protobuf/{coordination_config,error_codes,histogram,rpc_options,status}.proto
  exclude: ["*/test_log.proto"]

tensorflow: &tensorflow
  source: tensorflow
  uses: [tensorflow_config, tensorflow_protos, abseil, eigen, ml_dtypes, farmhash, highwayhash,
         gemmlowp, re2, zlib, png, jpeg, gif, webp, icu, fft2d_headers]
  includes: [., third_party/xla, third_party/xla/third_party/tsl]
  precompiled: tensorflow_precompiled
  hot: [framework/tensor_shape.cc]
  filegroups: ["//tensorflow/core:mobile_srcs"]
  files:
    - tensorflow/core/lib/{gif/gif_io,jpeg/jpeg_handle,jpeg/jpeg_mem,png/png_io,webp/webp_io}.cc
    - tensorflow/compiler/jit/defs.cc
    - third_party/xla/xla/tsl/framework/device_type.cc
    - third_party/xla/third_party/tsl/tsl/platform/tensor_float_32_utils.cc
    - third_party/xla/xla/tsl/platform/logging.cc
    - third_party/xla/xla/tsl/platform/default/{env_time,resource,tracing}.cc
  exclude:
    - tensorflow/c/*
    - tensorflow/core/common_runtime/*
    - tensorflow/core/framework/dataset.cc
    - tensorflow/core/config/*
    - tensorflow/core/nccl/*
    - tensorflow/core/util/{debug_data_dumper,dump_graph}.cc
    - third_party/xla/xla/tsl/c/*
    - third_party/xla/xla/tsl/framework/bfc_allocator.cc
  companions:
    third_party/xla/xla/tsl/framework/allocator.cc:
      - third_party/xla/xla/tsl/framework/cpu_allocator_impl.cc

tensorflow_precompiled:
  {source: native, uses: [tensorflow], header: config/precompiled_tensorflow.h}

tensorflow_op_defs:
  <<: *tensorflow
  role: op_defs
  companions: {}
  filegroups: []
  files: ["tensorflow/core/ops/{*_ops,*_ops_v2,no_op}.cc"]
  exclude: ["*/tpu_*", "*/mkl_*", "*/boosted_trees_*", "*/collective_*", "*/nccl_*", "*/cudnn_*"]

tensorflow_kernels:
  <<: *tensorflow
  role: kernels
  optimize: speed
  companions: {}
  filegroups:
    - //tensorflow/core/kernels:portable_core_ops
    - //tensorflow/core/kernels:portable_extended_ops
  files: []
  exclude:
    - tensorflow/{c,core/data,core/kernels/data}/*
    - "*/eigen_contraction_kernel.cc"  # only the switch that a patch removes
    # These need a session's executor.
    - "*/{function_ops,functional_ops,partitioned_function_ops,sendrecv_ops,session_ops}.cc"

# The part of tf.data that the converter allows.
tensorflow_datasets:
  <<: *tensorflow
  role: kernels
  companions: {}
  filegroups: []
  exclude: []
  files:
    - tensorflow/core/common_runtime/input_colocation_exemption_registry.cc
    - tensorflow/core/data/{dataset_utils,name_utils,serialization_utils,split_utils,stats_utils}.cc
    - tensorflow/core/framework/dataset.cc
    - tensorflow/core/kernels/data/{batch,filter,flat_map,map,reduce,repeat,take}_dataset_op.cc
    - tensorflow/core/kernels/data/{optional_ops,optional_ops_util,tensor_slice_dataset_op}.cc
    - tensorflow/core/kernels/data/experimental/{lookup_ops,take_while_dataset_op}.cc

flex_delegate: &flex
  source: native
  component: flex
  indexed: true
  always_link: true
  uses: [tensorflow, flatbuffers, public_headers]
  private_includes: [flex]
  precompiled: tensorflow_precompiled
  files: [flex/*.cc]
  exclude: [flex/jni.cc, flex/attr_value_text.cc]

flex_jni:
  source: native
  component: flex
  when: [jni]
  always_link: true
  uses: [public_headers, jni_headers]
  files: [flex/jni.cc]

flex_on_x86_64:
  source: native
  component: flex
  when: [x86_64]
  uses: [tensorflow_config]
  optimize: speed
  files: [flex/intel/*.cc]

flex_support:
  <<: *flex
  component: null
  always_link: false
  files: [flex/attr_value_text.cc, flex/functions/*.cc]
  exclude: []

flex_kernels:
  <<: *flex
  component: null
  always_link: false
  role: kernels
  files: [flex/kernels/*.cc]

tensorflow_on_windows:
  <<: *tensorflow
  component: port
  when: [windows]
  companions: {}
  filegroups: []
  replaces:
    - tensorflow/third_party/xla/xla/tsl/platform/default/env.cc
    - tensorflow/third_party/xla/xla/tsl/platform/default/env_time.cc
    - tensorflow/third_party/xla/xla/tsl/platform/default/load_library.cc
    - tensorflow/third_party/xla/xla/tsl/platform/default/port.cc
    - tensorflow/third_party/xla/xla/tsl/platform/default/posix_file_system.cc
  files:
    - third_party/xla/xla/tsl/platform/windows/{env,env_time,error_windows,load_library,port}.cc
    - third_party/xla/xla/tsl/platform/windows/{wide_char,windows_file_system}.cc
