// libc++ includes this on Android, inside extern "C".
#pragma once

#include <locale.h>
#include <stdlib.h>

long long strtoll_l(const char* text, char** end, int base, locale_t locale);
unsigned long long strtoull_l(const char* text, char** end, int base, locale_t locale);

// These are API 26. bionic's numbers are the same in every locale.
#define strtof_l(text, end, locale) strtof(text, end)
#define strtod_l(text, end, locale) strtod(text, end)
