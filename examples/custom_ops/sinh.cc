// A TFLite kernel with an attribute: y = scale * sinh(x).
#include <cmath>

#include "flatbuffers/flexbuffers.h"
#include "tensorflow/lite/c/common.h"
#include "tensorflow/lite/kernels/kernel_util.h"

namespace example {
namespace {

struct Attributes {
  float scale = 1;
};

void* Init(TfLiteContext*, const char* options, size_t size) {
  auto* attributes = new Attributes;
  if (size > 0) {
    const auto map = flexbuffers::GetRoot(reinterpret_cast<const uint8_t*>(options), size).AsMap();
    if (!map["scale"].IsNull()) attributes->scale = map["scale"].AsFloat();
  }
  return attributes;
}

void Free(TfLiteContext*, void* attributes) { delete static_cast<Attributes*>(attributes); }

TfLiteStatus Prepare(TfLiteContext* context, TfLiteNode* node) {
  TF_LITE_ENSURE_EQ(context, tflite::NumInputs(node), 1);
  TF_LITE_ENSURE_EQ(context, tflite::NumOutputs(node), 1);
  const TfLiteTensor* x = tflite::GetInput(context, node, 0);
  TfLiteTensor* y = tflite::GetOutput(context, node, 0);
  TF_LITE_ENSURE(context, x->type == kTfLiteFloat32 && y->type == kTfLiteFloat32);
  return context->ResizeTensor(context, y, TfLiteIntArrayCopy(x->dims));
}

TfLiteStatus Invoke(TfLiteContext* context, TfLiteNode* node) {
  const float scale = static_cast<Attributes*>(node->user_data)->scale;
  const TfLiteTensor* x = tflite::GetInput(context, node, 0);
  TfLiteTensor* y = tflite::GetOutput(context, node, 0);
  for (int64_t i = 0; i < tflite::NumElements(x); ++i)
    y->data.f[i] = scale * std::sinh(x->data.f[i]);
  return kTfLiteOk;
}

}  // namespace

TfLiteRegistration* RegisterSinh() {
  static TfLiteRegistration registration = {Init, Free, Prepare, Invoke};
  return &registration;
}

}  // namespace example
