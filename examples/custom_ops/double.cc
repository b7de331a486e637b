// A TensorFlow op and its kernel, which the Flex delegate runs: y = 2 * x.
#include "tensorflow/core/framework/common_shape_fns.h"
#include "tensorflow/core/framework/op_kernel.h"

namespace tensorflow {

template <class T>
class DoubleOp : public OpKernel {
 public:
  using OpKernel::OpKernel;

  void Compute(OpKernelContext* context) override {
    const Tensor& x = context->input(0);
    Tensor* y;
    OP_REQUIRES_OK(context, context->allocate_output(0, x.shape(), &y));
    y->flat<T>() = x.flat<T>() * T(2);
  }
};

REGISTER_OP("Double")
    .Input("x: T")
    .Output("y: T")
    .Attr("T: {int32, float}")
    .SetShapeFn(shape_inference::UnchangedShape);

REGISTER_KERNEL_BUILDER(Name("Double").Device(DEVICE_CPU).TypeConstraint<int32_t>("T"),
                        DoubleOp<int32_t>);
REGISTER_KERNEL_BUILDER(Name("Double").Device(DEVICE_CPU).TypeConstraint<float>("T"),
                        DoubleOp<float>);

}  // namespace tensorflow
