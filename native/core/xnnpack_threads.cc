// Handing an op to other threads takes about a microsecond, which is longer than small ops run.
#include <algorithm>

#include "tensorflow/lite/builtin_ops.h"
#include "tensorflow/lite/context_util.h"
#include "tensorflow/lite/kernels/kernel_util.h"

namespace tflite_forge {
namespace {

// Work is counted in results of an elementwise op.
constexpr double kLeastWorkPerNode = 8192;
constexpr double kWorkOfMultiplyAdd = 1.0 / 8;

double WorkOf(const TfLiteContext& subgraph, const TfLiteNode& node, int builtin_code) {
  if (node.inputs->size == 0 || node.outputs->size == 0) return 0;
  const TfLiteTensor& output = subgraph.tensors[node.outputs->data[0]];
  const double results = tflite::NumElements(&output);
  if (results == 0 || output.dims->size == 0) return 0;
  switch (builtin_code) {
    case kTfLiteBuiltinConv2d:
    case kTfLiteBuiltinDepthwiseConv2d:
    case kTfLiteBuiltinFullyConnected:
    case kTfLiteBuiltinTransposeConv: {
      const double weights = tflite::NumElements(&subgraph.tensors[node.inputs->data[1]]);
      const double channels = output.dims->data[output.dims->size - 1];
      return results * (1 + weights / channels * kWorkOfMultiplyAdd);
    }
    default:
      return std::max<double>(results,
                              tflite::NumElements(&subgraph.tensors[node.inputs->data[0]]));
  }
}

// XNNPACK keeps its choice of threads through a resize, so such a tensor may be of any size.
bool HasUnknownSize(const TfLiteTensor& tensor) {
  if (!tensor.dims_signature) return false;
  const tflite::TfLiteIntArrayView sizes(tensor.dims_signature);
  return std::find(sizes.begin(), sizes.end(), -1) != sizes.end();
}

}  // namespace

bool RepaysThreads(TfLiteContext* subgraph, const TfLiteIntArray* nodes) {
  double work = 0;
  for (int index : tflite::TfLiteIntArrayView(nodes)) {
    TfLiteNode* node;
    TfLiteRegistration* registration;
    subgraph->GetNodeAndRegistration(subgraph, index, &node, &registration);
    for (int output : tflite::TfLiteIntArrayView(node->outputs)) {
      if (HasUnknownSize(subgraph->tensors[output])) return true;
    }
    work += WorkOf(*subgraph, *node, registration->builtin_code);
  }
  return work >= kLeastWorkPerNode * nodes->size;
}

}  // namespace tflite_forge
