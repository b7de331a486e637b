#pragma once

#include_next <locale.h>

// bionic refuses a mask with any other bit.
#define LC_ALL_MASK 0x1fbf
