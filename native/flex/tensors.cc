#include "tensors.h"

#include <cstdlib>
#include <cstring>
#include <limits>

#include "tensorflow/core/framework/resource_handle.h"

namespace forge {
namespace {

// A builtin resource is an int32 id. It passes through TensorFlow as a handle in this container.
constexpr char kBuiltinResources[] = "tflite";

// Not owning the memory keeps kernels from computing in place.
class BorrowedBuffer final : public tf::TensorBuffer {
 public:
  BorrowedBuffer(void* data, size_t size) : TensorBuffer(data), size_(size) {}
  size_t size() const override { return size_; }
  TensorBuffer* root_buffer() override { return this; }
  void FillAllocationDescription(tf::AllocationDescription*) const override {}
  bool OwnsMemory() const override { return false; }

 private:
  const size_t size_;
};

absl::Status Malformed(const TfLiteTensor& tensor) {
  return tf::errors::InvalidArgument("Tensor '", tensor.name ? tensor.name : "",
                                     "' does not hold the data that its type and shape promise");
}

// TFLite's layout: the count, count + 1 offsets from the start, then the bytes.
absl::Status ReadStrings(const TfLiteTensor& source, tf::Tensor* value) {
  const int64_t count = value->NumElements();
  if (count == 0) return absl::OkStatus();
  const int32_t* header = source.data.i32;
  if (!header || source.bytes < (count + 2) * sizeof(int32_t) || header[0] != count) {
    return Malformed(source);
  }
  auto* strings = static_cast<tf::tstring*>(value->data());
  for (int64_t i = 0; i < count; ++i) {
    const uint32_t begin = header[i + 1], end = header[i + 2];
    if (begin > end || end > source.bytes) return Malformed(source);
    strings[i].assign(source.data.raw + begin, end - begin);
  }
  return absl::OkStatus();
}

absl::Status ReadHandle(const TfLiteTensor& source, const Handles& handles, tf::Tensor* value) {
  if (source.data.raw && source.type == kTfLiteResource && source.bytes == sizeof(int32_t)) {
    *value = tf::Tensor(tf::DT_RESOURCE, {});
    auto* builtin = static_cast<tf::ResourceHandle*>(value->data());
    builtin->set_container(kBuiltinResources);
    builtin->set_hash_code(source.data.i32[0]);
    return absl::OkStatus();
  }
  Handles::Handle handle = 0;
  if (source.data.raw && source.bytes == sizeof handle) {
    memcpy(&handle, source.data.raw, sizeof handle);
  }
  const tf::Tensor* stored = handles.Find(handle);
  if (!stored) return Malformed(source);
  *value = *stored;
  return absl::OkStatus();
}

// For the types whose size does not follow from their shape.
absl::Status Reallocate(size_t bytes, TfLiteTensor* tensor) {
  if (tensor->allocation_type != kTfLiteDynamic) return Malformed(*tensor);
  void* data =
      bytes <= std::numeric_limits<int32_t>::max() ? realloc(tensor->data.raw, bytes) : nullptr;
  if (!data) return tf::errors::ResourceExhausted("Cannot allocate ", bytes, " bytes");
  tensor->data.data = data;
  tensor->bytes = bytes;
  return absl::OkStatus();
}

absl::Status WriteStrings(const tf::Tensor& value, TfLiteTensor* destination) {
  const absl::Span<const tf::tstring> strings(static_cast<const tf::tstring*>(value.data()),
                                              value.NumElements());
  size_t offset = (strings.size() + 2) * sizeof(int32_t), bytes = offset;
  for (const tf::tstring& text : strings) bytes += text.size();
  TF_RETURN_IF_ERROR(Reallocate(bytes, destination));
  int32_t* header = destination->data.i32;
  *header++ = strings.size();
  for (const tf::tstring& text : strings) {
    *header++ = offset;
    memcpy(destination->data.raw + offset, text.data(), text.size());
    offset += text.size();
  }
  *header = offset;
  return absl::OkStatus();
}

template <class Number>
absl::Status WriteNumber(Number number, TfLiteTensor* destination) {
  TF_RETURN_IF_ERROR(Reallocate(sizeof number, destination));
  memcpy(destination->data.raw, &number, sizeof number);
  return absl::OkStatus();
}

absl::Status WriteHandle(const tf::Tensor& value, TfLiteContext* subgraph, Handles& handles,
                       TfLiteTensor* destination) {
  if (value.dtype() == tf::DT_RESOURCE && value.NumElements() == 1) {
    const auto* resource = static_cast<const tf::ResourceHandle*>(value.data());
    if (resource->name().empty() && resource->container() == kBuiltinResources) {
      return WriteNumber<int32_t>(resource->hash_code(), destination);
    }
  }
  return WriteNumber(handles.Store(value, subgraph, *destination), destination);
}

// The converter stores TensorFlow's quantized types as plain integers.
tf::DataType Unquantized(tf::DataType type) {
  switch (type) {
    case tf::DT_QINT8: return tf::DT_INT8;
    case tf::DT_QUINT8: return tf::DT_UINT8;
    case tf::DT_QINT16: return tf::DT_INT16;
    case tf::DT_QUINT16: return tf::DT_UINT16;
    case tf::DT_QINT32: return tf::DT_INT32;
    default: return type;
  }
}

}  // namespace

tf::DataType ToDataType(TfLiteType type) {
  // A newer runtime may have types that the enum here lacks.
  int number;
  memcpy(&number, &type, sizeof number);
  switch (number) {
    case kTfLiteBFloat16: return tf::DT_BFLOAT16;
    case kTfLiteBool: return tf::DT_BOOL;
    case kTfLiteComplex64: return tf::DT_COMPLEX64;
    case kTfLiteComplex128: return tf::DT_COMPLEX128;
    case kTfLiteFloat16: return tf::DT_HALF;
    case kTfLiteFloat32: return tf::DT_FLOAT;
    case kTfLiteFloat64: return tf::DT_DOUBLE;
    case kTfLiteInt8: return tf::DT_INT8;
    case kTfLiteInt16: return tf::DT_INT16;
    case kTfLiteInt32: return tf::DT_INT32;
    case kTfLiteInt64: return tf::DT_INT64;
    case kTfLiteResource: return tf::DT_RESOURCE;
    case kTfLiteString: return tf::DT_STRING;
    case kTfLiteUInt8: return tf::DT_UINT8;
    case kTfLiteUInt16: return tf::DT_UINT16;
    case kTfLiteUInt32: return tf::DT_UINT32;
    case kTfLiteUInt64: return tf::DT_UINT64;
    case kTfLiteVariant: return tf::DT_VARIANT;
    default: return tf::DT_INVALID;
  }
}

absl::Status Adapt(tf::DataType wanted, tf::Tensor* value) {
  if (value->dtype() == wanted) return absl::OkStatus();
  if (Unquantized(value->dtype()) != Unquantized(wanted)) {
    return tf::errors::InvalidArgument("Expected a tensor of ", tf::DataTypeString(wanted),
                                       ", but the model gives ",
                                       tf::DataTypeString(value->dtype()));
  }
  const tf::Tensor stored = *value;
  return value->BitcastFrom(stored, wanted, stored.shape());
}

absl::Status Read(const TfLiteTensor& source, Memory memory, const Handles& handles,
                tf::Tensor* value) {
  if (HoldsHandle(source)) return ReadHandle(source, handles, value);
  const tf::DataType type = ToDataType(source.type);
  if (type == tf::DT_INVALID) return Malformed(source);
  tf::TensorShape shape;
  for (int size : Items(source.dims)) TF_RETURN_IF_ERROR(shape.AddDimWithStatus(size));
  const size_t bytes = shape.num_elements() * tf::DataTypeSize(type);
  if (bytes > 0 && (!source.data.raw || source.bytes < bytes)) return Malformed(source);

  const bool is_aligned = reinterpret_cast<uintptr_t>(source.data.raw) % EIGEN_MAX_ALIGN_BYTES == 0;
  if (memory == Memory::kBorrow && bytes > 0 && is_aligned) {
    tf::core::RefCountPtr<tf::TensorBuffer> buffer(new BorrowedBuffer(source.data.raw, bytes));
    *value = tf::Tensor(type, std::move(shape), std::move(buffer));
    return absl::OkStatus();
  }
  *value = tf::Tensor(type, shape);
  if (!value->IsInitialized()) return tf::errors::ResourceExhausted("Out of memory");
  if (type == tf::DT_STRING) return ReadStrings(source, value);
  if (bytes > 0) memcpy(value->data(), source.data.raw, bytes);
  return absl::OkStatus();
}

absl::Status Write(const tf::Tensor& value, TfLiteContext* subgraph, Handles& handles,
                 TfLiteTensor* destination) {
  if (Unquantized(value.dtype()) != ToDataType(destination->type)) return Malformed(*destination);
  const auto shape = value.shape().dim_sizes();
  const auto dims = Items(destination->dims);
  const bool has_shape = std::equal(shape.begin(), shape.end(), dims.begin(), dims.end());
  if (destination->allocation_type == kTfLiteDynamic) {
    if (!has_shape || !destination->data.raw) {
      TF_RETURN_IF_ERROR(Resize(subgraph, shape, destination));
    }
  } else if (!has_shape) {
    return tf::errors::InvalidArgument("An output has the unexpected shape ",
                                       value.shape().DebugString(),
                                       ". Resize the inputs and allocate tensors before invoking");
  }
  if (HoldsHandle(*destination)) return WriteHandle(value, subgraph, handles, destination);
  if (value.dtype() == tf::DT_STRING) return WriteStrings(value, destination);
  const absl::string_view bytes = value.tensor_data();
  if (bytes.empty()) return absl::OkStatus();
  if (!destination->data.raw || destination->bytes != bytes.size()) return Malformed(*destination);
  // The value may be a view of an input that shares its place in the arena.
  memmove(destination->data.raw, bytes.data(), bytes.size());
  return absl::OkStatus();
}

absl::Status Resize(TfLiteContext* subgraph, absl::Span<const int64_t> shape, TfLiteTensor* tensor) {
  const auto fits = [](int64_t size) { return size <= std::numeric_limits<int>::max(); };
  if (std::all_of(shape.begin(), shape.end(), fits)) {
    TfLiteIntArray* dims = NewIntArray(shape.size());
    std::copy(shape.begin(), shape.end(), dims->data);
    if (subgraph->ResizeTensor(subgraph, tensor, dims) == kTfLiteOk) return absl::OkStatus();
  }
  return tf::errors::InvalidArgument("TFLite cannot resize '", tensor->name ? tensor->name : "",
                                     "'");
}

TfLiteIntArray* NewIntArray(size_t size) {
  auto* array = static_cast<TfLiteIntArray*>(malloc(sizeof(TfLiteIntArray) + size * sizeof(int)));
  array->size = size;
  return array;
}

}  // namespace forge
