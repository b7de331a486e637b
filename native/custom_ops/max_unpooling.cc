// TFLite and MediaPipe each have a custom op named MaxUnpooling2D. MediaPipe's takes float indices.
#include "mediapipe/util/tflite/operations/max_unpooling.h"

#include "tensorflow/lite/kernels/perception/perception_ops.h"

namespace tflite_forge {
namespace {

const TfLiteRegistration& KernelFor(TfLiteContext* context, const TfLiteNode* node) {
  const int indices = node->inputs->size == 2 ? node->inputs->data[1] : kTfLiteOptionalTensor;
  return indices >= 0 && context->tensors[indices].type == kTfLiteFloat32
             ? *mediapipe::tflite_operations::RegisterMaxUnpooling2D()
             : *tflite::ops::custom::RegisterMaxUnpooling2D();
}

}  // namespace

// Only MediaPipe's kernel keeps state, so its init and free serve both.
TfLiteRegistration* RegisterMaxUnpooling2D() {
  static TfLiteRegistration either = [] {
    TfLiteRegistration kernel = *mediapipe::tflite_operations::RegisterMaxUnpooling2D();
    kernel.prepare = [](TfLiteContext* context, TfLiteNode* node) {
      return KernelFor(context, node).prepare(context, node);
    };
    kernel.invoke = [](TfLiteContext* context, TfLiteNode* node) {
      return KernelFor(context, node).invoke(context, node);
    };
    return kernel;
  }();
  return &either;
}

}  // namespace tflite_forge
