// Stands in for the text parser that TensorFlow's own build generates from its protos.
#pragma once

#include <string>

#include "tensorflow/core/framework/attr_value.pb.h"

namespace tensorflow {

bool ProtoParseFromString(const std::string& text, AttrValue* value);

}  // namespace tensorflow
