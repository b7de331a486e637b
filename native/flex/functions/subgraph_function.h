// Calls the TFLite subgraph that a function attribute names. Only for use inside a kernel.
#pragma once

#include <string>
#include <vector>

#include "tensorflow/core/framework/tensor.h"

namespace forge {

// Fails if the subgraph is missing, or if the runtime cannot call one.
absl::Status CheckFunction(const std::string& name);

absl::Status CallFunction(const std::string& name,
                                const std::vector<tensorflow::Tensor>& arguments,
                                std::vector<tensorflow::Tensor>* results);

}  // namespace forge
