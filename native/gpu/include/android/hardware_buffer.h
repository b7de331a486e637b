// What the GPU delegate's asynchronous mode uses of AHardwareBuffer. That API is level 26, and the
// library must load on 21, so each function is looked up when it is first called.
#pragma once

#include <dlfcn.h>

#include <cstdint>

struct AHardwareBuffer;
struct ARect;

struct AHardwareBuffer_Desc {
  uint32_t width, height, layers, format;
  uint64_t usage;
  uint32_t stride, rfu0;
  uint64_t rfu1;
};

enum {
  AHARDWAREBUFFER_FORMAT_BLOB = 0x21,
  AHARDWAREBUFFER_USAGE_CPU_READ_RARELY = 2,
  AHARDWAREBUFFER_USAGE_CPU_WRITE_RARELY = 2 << 4,
};

inline void* FindInLibandroid(const char* name) {
  static void* const library = dlopen("libandroid.so", RTLD_NOW);
  return library ? dlsym(library, name) : nullptr;
}

#define FORGE_LOOK_UP(name, type)                                                  \
  ([] {                                                                            \
    static auto* const function = reinterpret_cast<type>(FindInLibandroid(#name)); \
    return function;                                                               \
  }())

#define AHardwareBuffer_acquire FORGE_LOOK_UP(AHardwareBuffer_acquire, void (*)(AHardwareBuffer*))
#define AHardwareBuffer_release FORGE_LOOK_UP(AHardwareBuffer_release, void (*)(AHardwareBuffer*))
#define AHardwareBuffer_describe \
  FORGE_LOOK_UP(AHardwareBuffer_describe, void (*)(const AHardwareBuffer*, AHardwareBuffer_Desc*))
#define AHardwareBuffer_lock          \
  FORGE_LOOK_UP(AHardwareBuffer_lock, \
                int (*)(AHardwareBuffer*, uint64_t, int32_t, const ARect*, void**))
#define AHardwareBuffer_unlock \
  FORGE_LOOK_UP(AHardwareBuffer_unlock, int (*)(AHardwareBuffer*, int32_t*))
