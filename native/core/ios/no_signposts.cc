// Upstream's profiler for Instruments would make core depend on Foundation.
#include "tensorflow/lite/profiling/signpost_profiler.h"

std::unique_ptr<tflite::Profiler> tflite::profiling::MaybeCreateSignpostProfiler() {
  return nullptr;
}
