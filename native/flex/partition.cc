#include "partition.h"

#include <set>
#include <utility>

namespace forge {

Partition::Partition(TfLiteContext* subgraph, const TfLiteDelegateParams& params,
                     std::shared_ptr<Session> session)
    : subgraph_(subgraph), session_(std::move(session)) {
  const Caller outer = std::exchange(caller, {session_.get(), subgraph_});
  bool makes_handles = false;
  for (int index : Items(params.nodes_to_replace)) {
    TfLiteNode* node;
    TfLiteRegistration* registration;
    subgraph_->GetNodeAndRegistration(subgraph_, index, &node, &registration);
    Step& step = steps_.emplace_back();
    absl::Status status = step.op.Initialize(*node, *session_);
    if (absl::c_linear_search(Items(node->inputs), kTfLiteOptionalTensor)) {
      status.Update(tf::errors::InvalidArgument("A Flex op lacks an input"));
    }
    if (!status.ok()) {
      failures_.push_back(status);
      continue;
    }
    for (int tensor : Items(node->inputs)) step.inputs.push_back({ValueOf(tensor)});
    for (int tensor : Items(node->outputs)) {
      step.outputs.push_back(ValueOf(tensor));
      step.output_contents.push_back(&ValueOf(tensor)->content);
    }
    if (step.op.MayKeepInputs()) input_memory_ = Memory::kCopy;
    has_state_ |= step.op.HasState();
    makes_handles |= step.op.Uses(tf::DT_RESOURCE) || step.op.Uses(tf::DT_VARIANT);
  }
  // A loop or branch may hold our handles in a subgraph that has no Flex op.
  if (makes_handles) watched_ = AllSubgraphs(subgraph_);
  for (TfLiteContext* each : watched_) session_->handles.Watch(each);
  caller = outer;
  if (!failures_.empty()) return;
  for (int tensor : Items(params.input_tensors)) {
    const bool is_constant = subgraph_->tensors[tensor].allocation_type == kTfLiteMmapRo;
    (is_constant ? constants_ : inputs_).push_back(ValueOf(tensor));
  }
  for (int tensor : Items(params.output_tensors)) outputs_.push_back(ValueOf(tensor));
  MarkLastUses();
}

Partition::~Partition() {
  for (TfLiteContext* each : watched_) session_->handles.Forget(each);
}

Partition::Value* Partition::ValueOf(int tensor) {
  return &values_.try_emplace(tensor, Value{tensor}).first->second;
}

void Partition::MarkLastUses() {
  std::set<Value*> needed_later(outputs_.begin(), outputs_.end());
  needed_later.insert(constants_.begin(), constants_.end());
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    for (auto input = step->inputs.rbegin(); input != step->inputs.rend(); ++input) {
      input->is_last_use = needed_later.insert(input->value).second;
    }
  }
}

void Partition::InferShapes() {
  for (Step& step : steps_) {
    std::vector<Op::Known> inputs;
    for (const Input& input : step.inputs) inputs.push_back(input.value->known);
    const std::vector<Op::Known> outputs = step.op.InferOutputs(inputs);
    for (size_t i = 0; i < outputs.size(); ++i) step.outputs[i]->known = outputs[i];
  }
}

// TFLite keeps a graph with any dynamic tensor from the GPU, and plans its memory again on each
// call. So every output whose shape is already decided gets its size here.
absl::Status Partition::Prepare() {
  const Handles& handles = session_->handles;
  for (Value* constant : constants_) {
    if (constant->known.constant) continue;
    TF_RETURN_IF_ERROR(Read(TensorOf(*constant), Memory::kBorrow, handles, &constant->content));
    constant->known = {constant->content.shape(), &constant->content};
  }
  // A While body is prepared again on each iteration, mostly with the shapes that it had.
  bool is_unchanged = std::exchange(is_inferred_, false);
  for (Value* input : inputs_) {
    const TfLiteTensor& tensor = TensorOf(*input);
    // The shape that TFLite records for a handle is not always that of its value.
    if (HoldsHandle(tensor)) continue;
    const Op::Known before = std::exchange(input->known, {});
    tf::TensorShape& shape = input->known.shape.emplace();
    for (int size : Items(tensor.dims)) TF_RETURN_IF_ERROR(shape.AddDimWithStatus(size));
    // Such a tensor was computed from shapes when its node was prepared.
    if (tensor.allocation_type == kTfLitePersistentRo &&
        Read(tensor, Memory::kCopy, handles, &input->content).ok()) {
      input->known.constant = &input->content;
    }
    is_unchanged &= before.shape == shape && !before.constant && !input->known.constant;
  }
  if (!is_unchanged) InferShapes();
  is_inferred_ = true;
  for (Value* output : outputs_) {
    TfLiteTensor& tensor = TensorOf(*output);
    // When a static graph is resized, TFLite makes its partitions anew, which would lose state.
    if (output->known.shape && !has_state_) {
      TF_RETURN_IF_ERROR(Resize(subgraph_, output->known.shape->dim_sizes(), &tensor));
    } else if (tensor.allocation_type != kTfLiteDynamic) {
      tensor.allocation_type = kTfLiteDynamic;
      tensor.data.raw = nullptr;
    }
  }
  return absl::OkStatus();
}

absl::Status Partition::Invoke() {
  session_->device.SetThreadCount(subgraph_->recommended_num_threads);
  const Caller outer = std::exchange(caller, {session_.get(), subgraph_});
  const absl::Status status = Run();
  caller = outer;
  for (Step& step : steps_) {
    for (tf::Tensor* content : step.output_contents) *content = tf::Tensor();
  }
  return status;
}

absl::Status Partition::Run() {
  for (Value* input : inputs_) {
    TF_RETURN_IF_ERROR(Read(TensorOf(*input), input_memory_, session_->handles, &input->content));
  }
  for (Step& step : steps_) {
    for (size_t i = 0; i < step.inputs.size(); ++i) {
      tf::Tensor& content = step.inputs[i].value->content;
      if (step.inputs[i].is_last_use) {
        step.op.input(i) = std::move(content);
      } else {
        step.op.input(i) = content;
      }
    }
    TF_RETURN_IF_ERROR(step.op.Run(step.output_contents));
  }
  for (Value* output : outputs_) {
    TF_RETURN_IF_ERROR(Write(output->content, subgraph_, session_->handles, &TensorOf(*output)));
  }
  return absl::OkStatus();
}

}  // namespace forge
