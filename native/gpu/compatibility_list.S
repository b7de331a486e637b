// Embeds the list of GPUs that the delegate is known to work on.
#define LIST g_tflite_acceleration_gpu_compatibility_binary
#define LENGTH g_tflite_acceleration_gpu_compatibility_binary_len

  .section .rodata.gpu_compatibility, "a"
  .globl LIST, LENGTH
  .hidden LIST, LENGTH
  .balign 16
LIST:
  .incbin "tensorflow/lite/experimental/acceleration/compatibility/gpu_compatibility.bin"
1:
  .balign 4
LENGTH:
  .int 1b - LIST
