// The GPU delegate behind TFLite's external delegate interface, which Python's load_delegate uses.
// It has the default options. For others, use tensorflow/lite/delegates/gpu/delegate.h.
#ifndef TFLITE_FORGE_GPU_PLUGIN_H_
#define TFLITE_FORGE_GPU_PLUGIN_H_

#include "tensorflow/lite/core/c/common.h"

#ifdef __cplusplus
extern "C" {
#endif

TFL_CAPI_EXPORT TfLiteDelegate* tflite_plugin_create_delegate(const char* const* keys,
                                                              const char* const* values,
                                                              size_t count,
                                                              void (*report_error)(const char*));
TFL_CAPI_EXPORT void tflite_plugin_destroy_delegate(TfLiteDelegate* delegate);

#ifdef __cplusplus
}
#endif

#endif  // TFLITE_FORGE_GPU_PLUGIN_H_
