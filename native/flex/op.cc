#include "op.h"

#include "flatbuffers/flexbuffers.h"
#include "tensorflow/core/framework/node_properties.h"
#include "tensorflow/core/framework/op_def_util.h"
#include "tensorflow/core/framework/shape_inference.h"
#include "tensorflow/core/public/version.h"
#include "tensors.h"

namespace forge {
namespace {

// The node's options are a flexbuffer of two strings: the op's name and its NodeDef.
bool ParseNodeDef(const TfLiteNode& node, tf::NodeDef* node_def) {
  const auto* data = static_cast<const uint8_t*>(node.custom_initial_data);
  const size_t size = node.custom_initial_data_size;
  if (!data || !flexbuffers::VerifyBuffer(data, size)) return false;
  const flexbuffers::String bytes = flexbuffers::GetRoot(data, size).AsVector()[1].AsString();
  return node_def->ParseFromArray(bytes.c_str(), bytes.size());
}

absl::Status NotBuilt(const tf::NodeDef& node_def) {
  std::string types;
  for (const auto& [name, value] : node_def.attr()) {
    if (value.has_type()) absl::StrAppend(&types, " ", name, "=", tf::DataTypeString(value.type()));
  }
  return tf::errors::NotFound("This Flex library has no kernel for ", node_def.op(), types,
                              ". Rebuild it with this model among the others: "
                              "tflite-forge build --flex-ops-from MODEL.tflite");
}

// False, 0, "" or an empty list. tflite_forge/models/node_def.py has the same rule.
bool IsZero(const tf::AttrValue& value) {
  switch (value.value_case()) {
    case tf::AttrValue::kB: return !value.b();
    case tf::AttrValue::kF: return value.f() == 0;
    case tf::AttrValue::kI: return value.i() == 0;
    case tf::AttrValue::kS: return value.s().empty();
    case tf::AttrValue::kList: return value.list().ByteSizeLong() == 0;
    default: return value.value_case() == tf::AttrValue::VALUE_NOT_SET;
  }
}

// A newer converter writes attributes that this TensorFlow lacks. Ignoring one that the user set
// could change the result.
absl::Status DropUnknownAttributes(const tf::OpDef& definition, tf::NodeDef* node_def) {
  auto& attributes = *node_def->mutable_attr();
  for (auto each = attributes.begin(); each != attributes.end();) {
    if (each->first.starts_with('_') || tf::FindAttr(each->first, definition)) {
      ++each;
    } else if (IsZero(each->second)) {
      each = attributes.erase(each);
    } else {
      return absl::UnimplementedError(
          absl::StrCat(node_def->op(), " sets the attribute '", each->first,
                       "', which this Flex library's TensorFlow lacks. Convert the model without"
                       " that option."));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Op::Initialize(const TfLiteNode& node, Session& session) {
  tf::NodeDef node_def;
  if (!ParseNodeDef(node, &node_def)) return tf::errors::DataLoss("A Flex op is malformed");
  definition_ = tf::OpRegistry::Global()->LookUp(node_def.op());
  if (!definition_) return NotBuilt(node_def);
  TF_RETURN_IF_ERROR(DropUnknownAttributes(definition_->op_def, &node_def));
  tf::AddDefaultsToNodeDef(definition_->op_def, &node_def);
  // Converters leave placeholder names, or none, and a device that may not be ours.
  node_def.clear_device();
  node_def.clear_input();
  for (int i = 0; i < node.inputs->size; ++i) node_def.add_input("input");
  TF_RETURN_IF_ERROR(CreateKernel(node_def, session));
  if (kernel_->num_outputs() != node.outputs->size) {
    return tf::errors::InvalidArgument(node_def.op(), " has the wrong number of outputs");
  }

  inputs_.resize(kernel_->num_inputs());
  for (tf::Tensor& input : inputs_) input_pointers_.emplace_back(&input);
  allocator_attributes_.resize(std::max(kernel_->num_inputs(), kernel_->num_outputs()));
  params_.op_kernel = kernel_.get();
  params_.inputs = input_pointers_;
  params_.input_alloc_attrs = absl::MakeSpan(allocator_attributes_).first(inputs_.size());
  params_.output_attr_array = allocator_attributes_.data();
  params_.device = &session.device;
  params_.resource_manager = &session.resources;
  params_.step_container = &session.step;
  params_.cancellation_manager = &session.cancellation;
  params_.runner = &session.runner;
  return absl::OkStatus();
}

absl::Status Op::CreateKernel(const tf::NodeDef& node_def, Session& session) {
  const tf::DeviceType cpu(tf::DEVICE_CPU);
  if (!tf::KernelDefAvailable(cpu, node_def)) return NotBuilt(node_def);
  std::shared_ptr<const tf::NodeProperties> properties;
  TF_RETURN_IF_ERROR(
      tf::NodeProperties::CreateFromNodeDef(node_def, tf::OpRegistry::Global(), &properties));
  if (absl::c_any_of(properties->input_types, tf::IsRefType)) {
    return tf::errors::Unimplemented(node_def.op(),
                                     " takes a TensorFlow 1 reference variable, "
                                     "which TFLite cannot hold");
  }
  tf::OpKernel* kernel = nullptr;
  const absl::Status status =
      tf::CreateOpKernel(cpu, &session.device, tf::cpu_allocator(), /*flib=*/nullptr,
                         &session.resources, properties, TF_GRAPH_DEF_VERSION, &kernel);
  kernel_.reset(kernel);
  return status;
}

std::vector<Op::Known> Op::InferOutputs(const std::vector<Known>& inputs) const {
  using tf::shape_inference::ShapeHandle;
  std::vector<Known> outputs(kernel_->num_outputs());
  if (!definition_->shape_inference_fn) return outputs;
  std::vector<const tf::Tensor*> constants;
  for (const Known& input : inputs) constants.push_back(input.constant);
  tf::shape_inference::InferenceContext inference(
      TF_GRAPH_DEF_VERSION, kernel_->def(), definition_->op_def,
      std::vector<ShapeHandle>(inputs.size()), constants, {}, {});
  if (!inference.construction_status().ok()) return outputs;
  for (size_t i = 0; i < inputs.size(); ++i) {
    ShapeHandle shape = inference.UnknownShape();
    if (inputs[i].shape) inference.MakeShapeFromTensorShape(*inputs[i].shape, &shape).IgnoreError();
    inference.SetInput(i, shape);
  }
  // A While body is prepared with shapes that it may never see, so a failure is left to Run.
  if (!definition_->shape_inference_fn(&inference).ok()) return outputs;
  for (size_t i = 0; i < outputs.size(); ++i) {
    const ShapeHandle inferred = inference.output(static_cast<int>(i));
    if (!inference.FullyDefined(inferred)) continue;
    std::vector<int64_t> sizes;
    for (int axis = 0; axis < inference.Rank(inferred); ++axis) {
      sizes.push_back(inference.Value(inference.Dim(inferred, axis)));
    }
    tf::TensorShape shape;
    if (tf::TensorShape::BuildTensorShape(sizes, &shape).ok()) outputs[i].shape = shape;
  }
  return outputs;
}

absl::Status Op::Run(absl::Span<tf::Tensor* const> outputs) {
  const absl::Status status = Compute(outputs);
  for (tf::Tensor& input : inputs_) input = tf::Tensor();
  if (status.ok()) return status;
  return absl::Status(status.code(), absl::StrCat(kernel_->type_string(), ": ", status.message()));
}

absl::Status Op::Compute(absl::Span<tf::Tensor* const> outputs) {
  for (size_t i = 0; i < inputs_.size(); ++i) {
    TF_RETURN_IF_ERROR(Adapt(kernel_->input_type(i), &inputs_[i]));
  }
  tf::OpKernelContext context(&params_, outputs.size());
  kernel_->Compute(&context);
  TF_RETURN_IF_ERROR(context.status());
  for (size_t i = 0; i < outputs.size(); ++i) {
    tf::Tensor* output = context.mutable_output(i);
    if (!output) return tf::errors::Internal("Output ", i, " was not produced");
    *outputs[i] = *output;
    if (output->dtype() == tf::DT_RESOURCE && definition_->op_def.is_stateful()) {
      step_resources_.Add(*output, *params_.resource_manager);
    }
  }
  return absl::OkStatus();
}

bool Op::HasState() const {
  // With no seed, a new random generator is as good as the old one.
  const auto is_seed = [](const auto& attribute) {
    return absl::StartsWith(attribute.first, "seed") && attribute.second.i() != 0;
  };
  return Uses(tf::DT_RESOURCE) || absl::c_any_of(kernel_->def().attr(), is_seed);
}

bool Op::Uses(tf::DataType type) const {
  return absl::c_linear_search(kernel_->input_types(), type) ||
         absl::c_linear_search(kernel_->output_types(), type);
}

}  // namespace forge
