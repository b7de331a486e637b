#pragma once

#include_next <sys/types.h>

typedef off_t off64_t;
