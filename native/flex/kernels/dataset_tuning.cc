// These ops only make a dataset faster, with threads and graph rewrites. Ours call subgraphs,
// which must stay on the interpreter's thread, so each dataset passes through as it is.
#include "tensorflow/core/data/root_dataset.h"
#include "tensorflow/core/framework/op_kernel.h"

namespace tensorflow {
namespace data {
namespace {

class UntunedDatasetOp : public OpKernel {
 public:
  using OpKernel::OpKernel;
  void Compute(OpKernelContext* context) override { context->set_output(0, context->input(0)); }
};

}  // namespace

absl::Status FinalizeDataset(OpKernelContext*, const DatasetBase* input, DatasetBase** output) {
  input->Ref();
  *output = const_cast<DatasetBase*>(input);
  return absl::OkStatus();
}

REGISTER_KERNEL_BUILDER(Name("FinalizeDataset").Device(DEVICE_CPU), UntunedDatasetOp);
REGISTER_KERNEL_BUILDER(Name("ModelDataset").Device(DEVICE_CPU), UntunedDatasetOp);
REGISTER_KERNEL_BUILDER(Name("OptimizeDatasetV2").Device(DEVICE_CPU), UntunedDatasetOp);

}  // namespace data
}  // namespace tensorflow
