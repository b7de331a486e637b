#pragma once

#include_next <stdio.h>

// The stdin, stdout and stderr symbols are API 23. Every level has this array of 152-byte streams.
#ifdef __cplusplus
extern "C" char __sF[];
#else
extern char __sF[];
#endif
#undef stdin
#undef stdout
#undef stderr
#define stdin ((FILE*)&__sF[0])
#define stdout ((FILE*)&__sF[152])
#define stderr ((FILE*)&__sF[2 * 152])
