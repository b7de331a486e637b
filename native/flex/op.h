// One Flex node of a model, with the TensorFlow kernel that runs it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "session.h"
#include "step_resources.h"
#include "tensorflow/core/framework/op_kernel.h"

namespace forge {

class Op {
 public:
  // What is known of a tensor before the model runs.
  struct Known {
    std::optional<tf::TensorShape> shape;
    const tf::Tensor* constant = nullptr;
  };

  absl::Status Initialize(const TfLiteNode& node, Session& session);

  // Leaves a shape unknown unless it follows from `inputs`.
  std::vector<Known> InferOutputs(const std::vector<Known>& inputs) const;

  // Runs on input(0), input(1), ... and empties them. `outputs` has one place for each output.
  absl::Status Run(absl::Span<tf::Tensor* const> outputs);
  tf::Tensor& input(size_t position) { return inputs_[position]; }

  bool MayKeepInputs() const {
    return definition_->op_def.is_stateful() || Uses(tf::DT_VARIANT) || Uses(tf::DT_RESOURCE);
  }
  bool Uses(tf::DataType type) const;
  // Whether making the kernel anew would change what it gives next.
  bool HasState() const;

 private:
  absl::Status CreateKernel(const tf::NodeDef& node_def, Session& session);
  absl::Status Compute(absl::Span<tf::Tensor* const> outputs);

  const tf::OpRegistrationData* definition_ = nullptr;
  std::unique_ptr<tf::OpKernel> kernel_;
  tf::OpKernelContext::Params params_;
  StepResources step_resources_;
  std::vector<tf::Tensor> inputs_;
  std::vector<tf::TensorValue> input_pointers_;
  std::vector<tf::AllocatorAttributes> allocator_attributes_;
};

}  // namespace forge
