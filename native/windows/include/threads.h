// The part of C11's threads.h that pthreadpool uses, on Windows's own threads. MinGW has none.
#pragma once

#include <stdlib.h>
#include <windows.h>

typedef HANDLE thrd_t;
typedef SRWLOCK mtx_t;
typedef CONDITION_VARIABLE cnd_t;
typedef int (*thrd_start_t)(void*);

enum { mtx_plain };

static inline void mtx_init(mtx_t* mutex, int kind) { InitializeSRWLock(mutex); }
static inline void mtx_destroy(mtx_t* mutex) {}
static inline void mtx_lock(mtx_t* mutex) { AcquireSRWLockExclusive(mutex); }
static inline void mtx_unlock(mtx_t* mutex) { ReleaseSRWLockExclusive(mutex); }

static inline void cnd_init(cnd_t* condition) { InitializeConditionVariable(condition); }
static inline void cnd_destroy(cnd_t* condition) {}
static inline void cnd_signal(cnd_t* condition) { WakeConditionVariable(condition); }
static inline void cnd_broadcast(cnd_t* condition) { WakeAllConditionVariable(condition); }
static inline void cnd_wait(cnd_t* condition, mtx_t* mutex) {
  SleepConditionVariableSRW(condition, mutex, INFINITE, 0);
}

// The two kinds of start function are called the same way on 64-bit Windows.
static inline void thrd_create(thrd_t* thread, thrd_start_t start, void* argument) {
  *thread = CreateThread(NULL, 0, (LPTHREAD_START_ROUTINE)start, argument, 0, NULL);
  // pthreadpool checks no result, and would wait for this thread for ever.
  if (!*thread) abort();
}

static inline void thrd_join(thrd_t thread, int* result) {
  WaitForSingleObject(thread, INFINITE);
  if (result) GetExitCodeThread(thread, (DWORD*)result);
  CloseHandle(thread);
}
