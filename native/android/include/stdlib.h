#pragma once

#include_next <stdlib.h>

// bionic's stdlib.h includes its malloc.h, and code written for it counts on that.
#ifdef __cplusplus
extern "C" {
#endif
void* memalign(size_t alignment, size_t size);
size_t malloc_usable_size(const void* memory);
#ifdef __cplusplus
}
#endif
