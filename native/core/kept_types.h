// A switch on FORGE_KEPT(type) can reach only the cases in FORGE_KEPT_TYPES, so the compiler drops
// the others. Any other type takes the default case, which fails.
#pragma once

#include "tensorflow/lite/core/c/c_api_types.h"

namespace tflite_forge {

void ReportMissingType(const char* file, TfLiteType type);

template <TfLiteType kFirst, TfLiteType... kRest>
__attribute__((always_inline)) inline TfLiteType Kept(const char* file, TfLiteType type) {
  int copy = type;
  // Without this, the optimiser would fold the constants back into `type`.
  asm volatile("" : "+r"(copy));
  if (copy == kFirst) return kFirst;
  if constexpr (sizeof...(kRest) > 0) {
    return Kept<kRest...>(file, type);
  } else {
    ReportMissingType(file, type);
    return kTfLiteNoType;
  }
}

}  // namespace tflite_forge

#ifdef FORGE_KEPT_TYPES
#define FORGE_KEPT(type) ::tflite_forge::Kept<FORGE_KEPT_TYPES>(__FILE_NAME__, type)
#else
#define FORGE_KEPT(type) type
#endif
