#pragma once

#include <cpuinfo.h>

inline bool HasAvx2() {
  static const bool has = cpuinfo_initialize() && cpuinfo_has_x86_avx2() && cpuinfo_has_x86_fma3();
  return has;
}
