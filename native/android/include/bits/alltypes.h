// bionic's 64-bit types, where they differ from musl's. musl skips a type that is marked defined.
#ifndef FORGE_BIONIC_TYPES
#define FORGE_BIONIC_TYPES

typedef long pthread_t;
#define __DEFINED_pthread_t
typedef long pthread_mutexattr_t;
#define __DEFINED_pthread_mutexattr_t
typedef long pthread_condattr_t;
#define __DEFINED_pthread_condattr_t
typedef long pthread_rwlockattr_t;
#define __DEFINED_pthread_rwlockattr_t
typedef struct {
  unsigned long __bits[1];
} sigset_t;
#define __DEFINED_sigset_t

#endif

#include_next <bits/alltypes.h>
