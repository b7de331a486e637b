// The delegate's api.h names these types for a backend that TensorFlow does not publish.
#pragma once

#include <cstdint>

using VkBuffer = uint64_t;
using VkDeviceMemory = uint64_t;
using VkDeviceSize = uint64_t;
using VkImage = uint64_t;
using VkImageView = uint64_t;
enum VkFormat : int32_t {};
struct VkExtent3D {
  uint32_t width, height, depth;
};
