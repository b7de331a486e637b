// Parsed once for the interpreter's files.
#pragma once

#include "tensorflow/lite/core/interpreter.h"
#include "tensorflow/lite/schema/schema_generated.h"
