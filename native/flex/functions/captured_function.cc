// Our implementation of tf.data's captured_function.h. Upstream's instantiates a TensorFlow graph,
// which needs the executor; this one calls the TFLite subgraph that the converter made instead.
#include "tensorflow/core/data/captured_function.h"

#include "subgraph_function.h"
#include "tensorflow/core/data/dataset_utils.h"

namespace tensorflow {
namespace data {

using Tensors = std::vector<Tensor>;
using ModelNode = std::shared_ptr<model::Node>;

absl::Status FunctionMetadata::Create(OpKernelConstruction* context, const std::string& attribute,
                                      Params params, std::shared_ptr<FunctionMetadata>* metadata) {
  NameAttrList function;
  TF_RETURN_IF_ERROR(context->GetAttr(attribute, &function));
  TF_RETURN_IF_ERROR(forge::CheckFunction(function.name()));
  metadata->reset(new FunctionMetadata(std::move(function), params));
  return absl::OkStatus();
}

CapturedFunction::CapturedFunction(std::shared_ptr<const FunctionMetadata> metadata,
                                   Tensors captured)
    : metadata_(std::move(metadata)), captured_inputs_(std::move(captured)) {}

absl::Status CapturedFunction::Create(OpKernelContext* context,
                                      std::shared_ptr<const FunctionMetadata> metadata,
                                      const std::string& input_name,
                                      std::unique_ptr<CapturedFunction>* function) {
  OpInputList captured;
  TF_RETURN_IF_ERROR(context->input_list(input_name, &captured));
  function->reset(new CapturedFunction(std::move(metadata), {captured.begin(), captured.end()}));
  return absl::OkStatus();
}

absl::Status CapturedFunction::AddToGraph(SerializationContext*,
                                          DatasetBase::DatasetGraphDefBuilder*, std::vector<Node*>*,
                                          DataTypeVector*) const {
  return errors::Unimplemented("A TFLite subgraph cannot be saved as a TensorFlow graph");
}

absl::Status CapturedFunction::CheckExternalState() const { return absl::OkStatus(); }

absl::Status CapturedFunction::Instantiate(
    IteratorContext* context, std::unique_ptr<InstantiatedCapturedFunction>* instance) {
  return Instantiate(InstantiateCapturedFunctionParams(context), instance);
}

absl::Status CapturedFunction::Instantiate(
    InstantiateCapturedFunctionParams, std::unique_ptr<InstantiatedCapturedFunction>* instance) {
  instance->reset(new InstantiatedCapturedFunction(nullptr, 0, {}, {}, this, false));
  return absl::OkStatus();
}

InstantiatedCapturedFunction::InstantiatedCapturedFunction(
    FunctionLibraryRuntime* runtime, FunctionLibraryRuntime::Handle handle, DataTypeVector,
    std::function<void(std::function<void()>)>, CapturedFunction* function, bool is_multi_device)
    : lib_(runtime),
      f_handle_(handle),
      captured_func_(function),
      is_multi_device_(is_multi_device) {}

absl::Status InstantiatedCapturedFunction::Run(IteratorContext*, Tensors&& arguments,
                                               Tensors* results, const ModelNode&) const {
  const Tensors& captured = captured_func_->captured_inputs();
  arguments.insert(arguments.end(), captured.begin(), captured.end());
  return forge::CallFunction(captured_func_->func().name(), arguments, results);
}

absl::Status InstantiatedCapturedFunction::RunWithBorrowedArgs(IteratorContext* context,
                                                               const Tensors& arguments,
                                                               Tensors* results,
                                                               const ModelNode& node) const {
  return Run(context, Tensors(arguments), results, node);
}

absl::Status InstantiatedCapturedFunction::RunInstantiated(const Tensors& arguments,
                                                           Tensors* results) {
  return RunWithBorrowedArgs(nullptr, arguments, results, nullptr);
}

absl::Status MakeIteratorFromInputElement(
    IteratorContext* context, const DatasetBaseIterator* parent, const Tensors& element,
    int64_t index, const InstantiatedCapturedFunction& function, absl::string_view prefix,
    std::unique_ptr<IteratorBase>* iterator, const ModelNode& node) {
  Tensors results;
  TF_RETURN_IF_ERROR(function.RunWithBorrowedArgs(context, element, &results, node));
  if (results.size() != 1) return errors::InvalidArgument("The function must return one dataset");
  DatasetBase* dataset;
  TF_RETURN_IF_ERROR(GetDatasetFromVariantTensor(results[0], &dataset));
  IteratorContext nested = MakeNestedIteratorContext(context);
  return dataset->MakeIterator(&nested, parent, absl::StrCat(prefix, "[", index, "]"), iterator);
}

}  // namespace data
}  // namespace tensorflow
