// Upstream's Case needs the function runtime. Here each branch is a TFLite subgraph.
#include "functions/subgraph_function.h"
#include "tensorflow/core/framework/op_kernel.h"

namespace tensorflow {
namespace {

class CaseOp : public OpKernel {
 public:
  explicit CaseOp(OpKernelConstruction* context) : OpKernel(context) {
    OP_REQUIRES_OK(context, context->GetAttr("branches", &branches_));
    for (const NameAttrList& branch : branches_) {
      OP_REQUIRES_OK(context, forge::CheckFunction(branch.name()));
    }
  }

  void Compute(OpKernelContext* context) override {
    OP_REQUIRES(context, context->input(0).dims() == 0,
                errors::InvalidArgument("The branch index must be a scalar"));
    // Any index out of range picks the last branch.
    const size_t chosen = std::min<size_t>(
        static_cast<uint32_t>(context->input(0).scalar<int32_t>()()), branches_.size() - 1);
    std::vector<Tensor> arguments, results;
    for (int i = 1; i < num_inputs(); ++i) arguments.push_back(context->input(i));
    OP_REQUIRES_OK(context, forge::CallFunction(branches_[chosen].name(), arguments, &results));
    OP_REQUIRES(context, results.size() == num_outputs(),
                errors::InvalidArgument("A branch has the wrong number of results"));
    for (int i = 0; i < num_outputs(); ++i) context->set_output(i, results[i]);
  }

 private:
  std::vector<NameAttrList> branches_;
};

}  // namespace

REGISTER_KERNEL_BUILDER(Name("Case").Device(DEVICE_CPU), CaseOp);

}  // namespace tensorflow
