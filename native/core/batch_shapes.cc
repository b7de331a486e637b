// Keras converts a Reshape layer to SHAPE, STRIDED_SLICE, PACK and RESHAPE. Upstream runs the first
// two when it prepares them, but not PACK. So the graph is dynamic, and XNNPACK gets none of it.
#include <algorithm>

#include "tensorflow/lite/builtin_ops.h"
#include "tensorflow/lite/core/subgraph.h"
#include "tensorflow/lite/kernels/kernel_util.h"

namespace tflite_forge {
namespace {

bool OnlyBatchVaries(const TfLiteTensor& tensor) {
  const TfLiteIntArray* sizes = tensor.dims_signature;
  return !sizes || sizes->size < 2 || !std::count(sizes->data + 1, sizes->data + sizes->size, -1);
}

}  // namespace

// Ops are first prepared with 1 for each unknown size, which suits a batch but not other sizes.
// Control flow and state are left as upstream has them.
bool CanPackEarly(TfLiteContext* context, const TfLiteNode* pack) {
  const auto is_known = [context](int input) {
    return tflite::IsConstantOrPersistentTensor(&context->tensors[input]);
  };
  return context->tensors[pack->outputs->data[0]].type == kTfLiteInt32 &&
         std::all_of(pack->inputs->data, pack->inputs->data + pack->inputs->size, is_known) &&
         static_cast<tflite::Subgraph*>(context->impl_)->GetSubgraphs()->size() == 1 &&
         std::all_of(context->tensors, context->tensors + context->tensors_size, OnlyBatchVaries);
}

// A later op may refuse a batch of 1. It is then prepared when it runs, as it is upstream.
bool HasPackedEarly(const tflite::Subgraph& subgraph, const int* nodes, int count) {
  return std::any_of(nodes, nodes + count, [&](int index) {
    const auto& [node, registration] = *subgraph.node_and_registration(index);
    return registration.builtin_code == kTfLiteBuiltinPack &&
           subgraph.tensor(node.outputs->data[0])->allocation_type == kTfLitePersistentRo;
  });
}

}  // namespace tflite_forge
