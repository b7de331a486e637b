#pragma once

#include_next <fnmatch.h>

#define FNM_NOESCAPE 1
#define FNM_PATHNAME 2
