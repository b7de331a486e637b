// A run of Flex nodes that TFLite treats as one node. Values between them stay in TensorFlow.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "op.h"
#include "tensors.h"

namespace forge {

class Partition {
 public:
  Partition(TfLiteContext* subgraph, const TfLiteDelegateParams& params,
            std::shared_ptr<Session> session);
  ~Partition();

  // Why each op that could not be made failed. Nothing else may be called unless it is empty.
  const std::vector<absl::Status>& failures() const { return failures_; }

  absl::Status Prepare();
  absl::Status Invoke();

 private:
  struct Value {
    int tensor;  // TFLite's index
    tf::Tensor content;
    Op::Known known;
  };
  struct Input {
    Value* value;
    bool is_last_use = false;  // so the kernel may compute in place
  };
  struct Step {
    Op op;
    std::vector<Input> inputs;
    std::vector<Value*> outputs;
    std::vector<tf::Tensor*> output_contents;
  };

  Value* ValueOf(int tensor);
  TfLiteTensor& TensorOf(const Value& value) { return subgraph_->tensors[value.tensor]; }
  void MarkLastUses();
  void InferShapes();
  absl::Status Run();

  TfLiteContext* const subgraph_;
  const std::shared_ptr<Session> session_;
  std::vector<TfLiteContext*> watched_;
  std::vector<absl::Status> failures_;
  std::map<int, Value> values_;
  std::deque<Step> steps_;
  std::vector<Value*> constants_, inputs_, outputs_;
  Memory input_memory_ = Memory::kBorrow;
  bool has_state_ = false;
  bool is_inferred_ = false;
};

}  // namespace forge
