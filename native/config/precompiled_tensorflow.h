// Parsed once for all of TensorFlow's files: parsing is most of their compile time.
#pragma once

#ifdef __x86_64__
#define TENSORFLOW_USE_CUSTOM_CONTRACTION_KERNEL
#define TENSORFLOW_USE_MKLDNN_CONTRACTION_KERNEL
#endif

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_format.h"
#include "tensorflow/core/framework/common_shape_fns.h"
#include "tensorflow/core/framework/op_kernel.h"
#include "tensorflow/core/framework/register_types.h"
#include "tensorflow/core/framework/resource_mgr.h"
#include "tensorflow/core/framework/variant_op_registry.h"
