// TensorFlow frees a TensorArray or a stack when its step ends, but TFLite tells no delegate when a
// call ends. So an op frees those that it made earlier, once nothing has their handles.
#pragma once

#include <vector>

#include "tensorflow/core/framework/resource_mgr.h"

namespace forge {

class StepResources {
 public:
  // To be called with each resource that the op outputs.
  void Add(const tensorflow::Tensor& handle, tensorflow::ResourceMgr& resources) {
    if (handle.NumElements() == 0 || !absl::StartsWith(Of(handle).container(), "__per_step_")) {
      return;
    }
    std::erase_if(made_, [&](const tensorflow::Tensor& earlier) {
      // An op that finds a gradient's array gives a new handle to the same resource each time.
      if (Of(earlier).name() == Of(handle).name()) return true;
      if (!earlier.RefCountIsOne()) return false;
      resources.Delete(Of(earlier)).IgnoreError();  // the model may have closed it
      return true;
    });
    made_.push_back(handle);
  }

 private:
  static const tensorflow::ResourceHandle& Of(const tensorflow::Tensor& handle) {
    return *static_cast<const tensorflow::ResourceHandle*>(handle.data());
  }

  std::vector<tensorflow::Tensor> made_;
};

}  // namespace forge
