#include "subgraph_function.h"

#include <dlfcn.h>

#include "session.h"
#include "tensors.h"
#include "tflite_forge/subgraph_hook.h"

namespace forge {
namespace {

// The process may hold several runtimes. Ours is the library that the context's functions are in.
const TfLiteForgeSubgraphHookV1* FindHook(TfLiteContext* subgraph) {
  Dl_info runtime;
  if (!dladdr(reinterpret_cast<void*>(subgraph->ResizeTensor), &runtime)) return nullptr;
  void* library = dlopen(runtime.dli_fname, RTLD_NOW | RTLD_NOLOAD);
  if (!library) return nullptr;
  auto* get = reinterpret_cast<decltype(TfLiteForgeGetSubgraphHookV1)*>(
      dlsym(library, "TfLiteForgeGetSubgraphHookV1"));
  dlclose(library);
  return get ? get() : nullptr;
}

absl::Status FindFunction(const std::string& name, TfLiteForgeSubgraph** function) {
  if (!caller.session) return tf::errors::Internal("A function was called from another thread");
  auto& hook = caller.session->subgraph_hook;
  if (!hook) hook = FindHook(caller.subgraph);
  if (!hook) {
    return tf::errors::Unimplemented(
        "This model calls functions, as tf.data does, and this TFLite runtime cannot run them. "
        "Use the core library from: tflite-forge build --flex-ops-from MODEL.tflite");
  }
  *function = hook->find(caller.subgraph, name.c_str());
  return *function ? absl::OkStatus() : tf::errors::NotFound("The model has no function ", name);
}

}  // namespace

absl::Status CheckFunction(const std::string& name) {
  TfLiteForgeSubgraph* function;
  return FindFunction(name, &function);
}

absl::Status CallFunction(const std::string& name, const std::vector<tf::Tensor>& arguments,
                        std::vector<tf::Tensor>* results) {
  TfLiteForgeSubgraph* function;
  TF_RETURN_IF_ERROR(FindFunction(name, &function));
  const TfLiteForgeSubgraphHookV1& hook = *caller.session->subgraph_hook;
  Handles& handles = caller.session->handles;
  const auto failed = [&] { return tf::errors::Internal("The function ", name, " failed"); };

  if (hook.input(function, arguments.size())) return failed();
  for (size_t i = 0; i < arguments.size(); ++i) {
    const TfLiteTensor* input = hook.input(function, i);
    if (!input) return failed();
    const auto shape = arguments[i].shape().dim_sizes();
    const std::vector<int> dims(shape.begin(), shape.end());
    if (!absl::c_equal(dims, Items(input->dims)) &&
        hook.resize_input(function, i, dims.data(), dims.size()) != kTfLiteOk) {
      return failed();
    }
  }
  if (hook.allocate(function) != kTfLiteOk) return failed();
  for (size_t i = 0; i < arguments.size(); ++i) {
    TfLiteTensor* input = hook.input(function, i);
    // An input that the function never reads gets no memory.
    if (!input->data.raw && input->allocation_type != kTfLiteDynamic) continue;
    TF_RETURN_IF_ERROR(Write(arguments[i], hook.context(function), handles, input));
  }
  if (hook.invoke(function) != kTfLiteOk) return failed();
  results->clear();
  while (const TfLiteTensor* output = hook.output(function, results->size())) {
    TF_RETURN_IF_ERROR(Read(*output, Memory::kCopy, handles, &results->emplace_back()));
  }
  return absl::OkStatus();
}

}  // namespace forge
