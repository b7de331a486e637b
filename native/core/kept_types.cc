#include "kept_types.h"

#include "tensorflow/lite/core/c/common.h"
#include "tensorflow/lite/minimal_logging.h"

void tflite_forge::ReportMissingType(const char* file, TfLiteType type) {
  TFLITE_LOG_PROD(tflite::TFLITE_LOG_ERROR,
                  "This library's %s was built without %s. Build it again with this model: "
                  "invoke build --flex-ops-from MODEL",
                  file, TfLiteTypeGetName(type));
}
