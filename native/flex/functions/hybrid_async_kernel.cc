// ReduceDataset's base class. Upstream defines it among the iterator ops, which need the function
// runtime. Ours never uses the background thread: subgraphs must run on the interpreter's.
#include "tensorflow/core/kernels/data/iterator_ops.h"

namespace tensorflow {
namespace data {

HybridAsyncOpKernel::HybridAsyncOpKernel(OpKernelConstruction* context, const char* name)
    : AsyncOpKernel(context), background_worker_(context->env(), name) {}

void HybridAsyncOpKernel::Compute(OpKernelContext* context) {
  OP_REQUIRES_OK(context, DoCompute(context));
}

void HybridAsyncOpKernel::ComputeAsync(OpKernelContext* context, DoneCallback done) {
  Compute(context);
  done();
}

}  // namespace data
}  // namespace tensorflow
