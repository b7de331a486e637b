#include "tflite_forge/gpu_plugin.h"

#include "tensorflow/lite/delegates/gpu/delegate.h"

TfLiteDelegate* tflite_plugin_create_delegate(const char* const*, const char* const*, size_t count,
                                              void (*report_error)(const char*)) {
  if (count == 0) return TfLiteGpuDelegateV2Create(nullptr);
  if (report_error) report_error("The GPU plugin takes no options.");
  return nullptr;
}

void tflite_plugin_destroy_delegate(TfLiteDelegate* delegate) {
  if (delegate) TfLiteGpuDelegateV2Delete(delegate);
}
