// The C interface of the Flex delegate, which runs a model's TensorFlow ops.
//
// A core library from tflite-forge attaches it by itself. With any other TFLite runtime, create
// it, pass it to TfLiteInterpreterOptionsAddDelegate, and delete it after the interpreter.
#ifndef TFLITE_FORGE_FLEX_DELEGATE_H_
#define TFLITE_FORGE_FLEX_DELEGATE_H_

#include <stddef.h>

// This header stands alone, so that it can be used beside the headers of any TFLite version.
#ifndef TFL_CAPI_EXPORT
#if !defined(_WIN32)
#define TFL_CAPI_EXPORT __attribute__((visibility("default")))
#elif defined(TFL_COMPILE_LIBRARY)
#define TFL_CAPI_EXPORT __declspec(dllexport)
#else
#define TFL_CAPI_EXPORT __declspec(dllimport)
#endif
#define TFLITE_FORGE_DEFINED_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct TfLiteDelegate;

TFL_CAPI_EXPORT struct TfLiteDelegate* TfLiteFlexDelegateCreate(void);

// Accepts null.
TFL_CAPI_EXPORT void TfLiteFlexDelegateDelete(struct TfLiteDelegate* delegate);

// The same pair as TFLite's external delegate interface, which Python's load_delegate uses.
// There are no options.
TFL_CAPI_EXPORT struct TfLiteDelegate* tflite_plugin_create_delegate(
    const char* const* keys, const char* const* values, size_t count,
    void (*report_error)(const char*));
TFL_CAPI_EXPORT void tflite_plugin_destroy_delegate(struct TfLiteDelegate* delegate);

#ifdef __cplusplus
}
#endif

#ifdef TFLITE_FORGE_DEFINED_EXPORT
#undef TFLITE_FORGE_DEFINED_EXPORT
#undef TFL_CAPI_EXPORT
#endif

#endif  // TFLITE_FORGE_FLEX_DELEGATE_H_
