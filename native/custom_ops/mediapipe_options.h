// Reads the options of MediaPipe's landmark ops, under the names that their kernels expect.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "flatbuffers/flexbuffers.h"
#include "tensorflow/lite/delegates/gpu/common/types.h"

namespace tflite::gpu {

// The little of absl::Status that the kernels use.
struct OptionsVerdict {
  bool is_valid;
  bool ok() const { return is_valid; }
  std::string_view message() const { return "A MediaPipe op has malformed options"; }
};

struct BHWC {
  BHWC() = default;
  BHWC(int, int, int, int channels) : c(channels) {}
  int c = 0;
};

struct TransformLandmarksAttributes {
  int dimensions;
};

// It has no options. A landmark has as many coordinates as the output has channels.
inline OptionsVerdict ParseTransformLandmarksV2Attributes(const void*, size_t,
                                                          TransformLandmarksAttributes* options,
                                                          BHWC* output) {
  options->dimensions = output->c;
  return {true};
}

// Its options only repeat the output's shape.
struct TransformTensorBilinearAttributes {};
inline OptionsVerdict ParseTransformTensorBilinearV2Attributes(const void*, size_t,
                                                               TransformTensorBilinearAttributes*,
                                                               BHWC*) {
  return {true};
}

struct LandmarksToTransformMatrixV2Attributes {
  std::vector<int2> subset_idxs;
  int left_rotation_idx, right_rotation_idx, output_height, output_width;
  float target_rotation_radians, scale_x, scale_y;
};

inline OptionsVerdict ParseLandmarksToTransformMatrixV2Attributes(
    const void* data, size_t size, LandmarksToTransformMatrixV2Attributes* options, BHWC*) {
  const auto* bytes = static_cast<const uint8_t*>(data);
  if (!bytes || !flexbuffers::VerifyBuffer(bytes, size)) return {false};
  const flexbuffers::Map map = flexbuffers::GetRoot(bytes, size).AsMap();
  *options = {
      .left_rotation_idx = map["left_rotation_idx"].AsInt32(),
      .right_rotation_idx = map["right_rotation_idx"].AsInt32(),
      .output_height = map["output_height"].AsInt32(),
      .output_width = map["output_width"].AsInt32(),
      .target_rotation_radians = map["target_rotation_radians"].AsFloat(),
      .scale_x = map["scale_x"].AsFloat(),
      .scale_y = map["scale_y"].AsFloat(),
  };
  // The kernel takes the landmarks in pairs, so an odd last one is given twice.
  const flexbuffers::TypedVector subset = map["subset_idxs"].AsTypedVector();
  for (size_t i = 0; i < subset.size(); i += 2) {
    options->subset_idxs.emplace_back(subset[i].AsInt32(),
                                      subset[std::min(i + 1, subset.size() - 1)].AsInt32());
  }
  return {subset.size() > 0};
}

}  // namespace tflite::gpu
