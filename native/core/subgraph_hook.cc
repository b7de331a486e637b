#include "tflite_forge/subgraph_hook.h"

#include <vector>

#include "tensorflow/lite/core/subgraph.h"

namespace {

using tflite::Subgraph;

Subgraph& Unwrap(TfLiteForgeSubgraph* subgraph) { return *reinterpret_cast<Subgraph*>(subgraph); }

TfLiteTensor* TensorAt(Subgraph& subgraph, const std::vector<int>& indices, size_t position) {
  return position < indices.size() ? subgraph.tensor(indices[position]) : nullptr;
}

constexpr TfLiteForgeSubgraphHookV1 kHook = {
    .find = [](TfLiteContext* context, const char* name) -> TfLiteForgeSubgraph* {
      for (auto& subgraph : *static_cast<Subgraph*>(context->impl_)->GetSubgraphs()) {
        if (subgraph->GetName() == name) {
          return reinterpret_cast<TfLiteForgeSubgraph*>(subgraph.get());
        }
      }
      return nullptr;
    },
    .context = [](TfLiteForgeSubgraph* subgraph) { return Unwrap(subgraph).context(); },
    .input =
        [](TfLiteForgeSubgraph* subgraph, size_t position) {
          return TensorAt(Unwrap(subgraph), Unwrap(subgraph).inputs(), position);
        },
    .output =
        [](TfLiteForgeSubgraph* subgraph, size_t position) {
          return TensorAt(Unwrap(subgraph), Unwrap(subgraph).outputs(), position);
        },
    .resize_input =
        [](TfLiteForgeSubgraph* subgraph, size_t position, const int* dims, size_t rank) {
          const int index = Unwrap(subgraph).inputs()[position];
          return Unwrap(subgraph).ResizeInputTensor(index, {dims, dims + rank});
        },
    .allocate = [](TfLiteForgeSubgraph* subgraph) { return Unwrap(subgraph).AllocateTensors(); },
    .invoke = [](TfLiteForgeSubgraph* subgraph) { return Unwrap(subgraph).Invoke(); },
};

}  // namespace

const TfLiteForgeSubgraphHookV1* TfLiteForgeGetSubgraphHookV1() { return &kHook; }
