// What the GPU delegate uses of AHardwareBuffer. It looks the functions up at run time.
#pragma once

#include <cstdint>

struct AHardwareBuffer;

struct AHardwareBuffer_Desc {
  uint32_t width, height, layers, format;
  uint64_t usage;
  uint32_t stride, rfu0;
  uint64_t rfu1;
};

enum { AHARDWAREBUFFER_FORMAT_BLOB = 0x21 };
