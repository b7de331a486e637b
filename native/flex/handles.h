// Resources and variants cannot live in a TFLite tensor: While and If copy tensors with memcpy,
// and tell nobody when they drop one. So the tensor holds a number, and the value stays here.
#pragma once

#include <map>
#include <vector>

#include "tensorflow/core/framework/tensor.h"
#include "tensorflow/lite/core/c/common.h"

namespace forge {

namespace tf = ::tensorflow;

class Handles {
 public:
  using Handle = uint64_t;

  // Calls nest: a subgraph is watched until Forget has been called as often as Watch.
  void Watch(TfLiteContext* subgraph);
  void Forget(TfLiteContext* subgraph);

  // Keeps `value` until another is stored for the same tensor, and after that for as long as a
  // watched subgraph holds the handle.
  Handle Store(tf::Tensor value, TfLiteContext* subgraph, const TfLiteTensor& destination);
  const tf::Tensor* Find(Handle handle) const;

 private:
  using Slot = std::pair<TfLiteContext*, ptrdiff_t>;
  struct Watched {
    int count = 0;
    std::vector<int> tensors;
  };

  bool IsHeld(Handle handle) const;

  std::map<TfLiteContext*, Watched> watched_;
  std::map<Slot, Handle> newest_;
  std::vector<Handle> replaced_;
  std::map<Handle, tf::Tensor> values_;
  Handle last_ = 0;
};

// Every subgraph of the interpreter that `subgraph` is in. Only while a delegate is being applied.
std::vector<TfLiteContext*> AllSubgraphs(TfLiteContext* subgraph);

inline bool HoldsHandle(const TfLiteTensor& tensor) {
  return tensor.type == kTfLiteResource || tensor.type == kTfLiteVariant;
}

}  // namespace forge
