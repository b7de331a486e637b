// TensorFlow's own build turns its GPU allowlist into C++. See gpu/compatibility_list.S.
#pragma once

extern "C" const unsigned char g_tflite_acceleration_gpu_compatibility_binary[];
extern "C" const int g_tflite_acceleration_gpu_compatibility_binary_len;
