// Stands in for liblog.so under qemu, and writes to stderr.
#include <android/log.h>
#include <stdio.h>

int __android_log_vprint(int priority, const char* tag, const char* format, va_list arguments) {
  vfprintf(stderr, format, arguments);
  return fputc('\n', stderr);
}

int __android_log_print(int priority, const char* tag, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int result = __android_log_vprint(priority, tag, format, arguments);
  va_end(arguments);
  return result;
}

int __android_log_write(int priority, const char* tag, const char* text) {
  return __android_log_print(priority, tag, "%s", text);
}
