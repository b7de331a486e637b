// Moves values between TFLite's tensors and TensorFlow's.
#pragma once

#include "handles.h"

namespace forge {

enum class Memory { kCopy, kBorrow };

// DT_INVALID if TensorFlow has no such type.
tf::DataType ToDataType(TfLiteType type);

// Gives `value` the type that a kernel expects, if it differs only in being quantized.
absl::Status Adapt(tf::DataType wanted, tf::Tensor* value);

// A borrowed value must not be kept after TFLite may have changed or moved `source`.
absl::Status Read(const TfLiteTensor& source, Memory memory, const Handles& handles,
                tf::Tensor* value);

absl::Status Write(const tf::Tensor& value, TfLiteContext* subgraph, Handles& handles,
                 TfLiteTensor* destination);

absl::Status Resize(TfLiteContext* subgraph, absl::Span<const int64_t> shape, TfLiteTensor* tensor);

inline absl::Span<const int> Items(const TfLiteIntArray* array) {
  return {array->data, static_cast<size_t>(array->size)};
}

// The runtime frees such arrays with free().
TfLiteIntArray* NewIntArray(size_t size);

}  // namespace forge
