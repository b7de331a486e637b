// Upstream writes Bitcast against TensorFlow's C API, which would bring in the whole runtime.
#include "tensorflow/core/framework/op_kernel.h"
#include "tensorflow/core/framework/shape_inference.h"

namespace tensorflow {
namespace {

// A narrower type adds a last axis, and a wider one consumes it.
absl::Status BitcastShape(shape_inference::InferenceContext* c) {
  DataType from, to;
  TF_RETURN_IF_ERROR(c->GetAttr("T", &from));
  TF_RETURN_IF_ERROR(c->GetAttr("type", &to));
  shape_inference::ShapeHandle shape = c->input(0);
  if (DataTypeSize(from) > DataTypeSize(to)) {
    const auto parts = c->Vector(DataTypeSize(from) / DataTypeSize(to));
    TF_RETURN_IF_ERROR(c->Concatenate(shape, parts, &shape));
  } else if (DataTypeSize(from) < DataTypeSize(to)) {
    TF_RETURN_IF_ERROR(c->Subshape(c->input(0), 0, -1, &shape));
  }
  c->set_output(0, shape);
  return absl::OkStatus();
}

class BitcastOp : public OpKernel {
 public:
  using OpKernel::OpKernel;

  void Compute(OpKernelContext* context) override {
    const int from = DataTypeSize(input_type(0)), to = DataTypeSize(output_type(0));
    TensorShape shape = context->input(0).shape();
    if (from > to) {
      OP_REQUIRES_OK(context, shape.AddDimWithStatus(from / to));
    } else if (from < to) {
      OP_REQUIRES(context, shape.dims() > 0 && shape.dim_size(shape.dims() - 1) == to / from,
                  errors::InvalidArgument("The last axis must have size ", to / from));
      shape.RemoveLastDims(1);
    }
    Tensor output;
    OP_REQUIRES_OK(context, output.BitcastFrom(context->input(0), output_type(0), shape));
    context->set_output(0, output);
  }
};

}  // namespace

REGISTER_OP("Bitcast")
    .Input("input: T")
    .Output("output: type")
    .Attr("T: numbertype")
    .Attr("type: numbertype")
    .SetShapeFn(BitcastShape);
REGISTER_KERNEL_BUILDER(Name("Bitcast").Device(DEVICE_CPU), BitcastOp);

}  // namespace tensorflow
