// TensorFlow demangles type names for error messages. Without RTTI it has none, and the real
// demangler is over 100 KB. Callers keep the name as it is when told that it is not mangled.
#include <stddef.h>

char* __cxa_demangle(const char* name, char* buffer, size_t* size, int* status) {
  if (status) *status = -2;
  return NULL;
}
