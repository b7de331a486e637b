# The built-in Android sysroot: some of musl's headers, the overlay in include/, and link stubs.
# All three lists are closed. tests/integration/test_android_abi.py checks each entry against an
# independent statement of Android's ABI, so anything unchecked fails to compile or to link.

headers: [
  alloca, assert, byteswap, complex, ctype, dirent, dlfcn, elf, endian, errno, fcntl, features,
  fenv, fnmatch, inttypes, langinfo, libgen, limits, link, locale, math, memory, nl_types,
  pthread, sched, semaphore, setjmp, signal, stdint, stdio, stdlib, string, strings, time, uchar,
  unistd, wchar, wctype, sys/auxv, sys/mman, sys/param, sys/resource, sys/select, sys/sendfile,
  sys/stat, sys/syscall, sys/sysinfo, sys/time, sys/types, sys/uio, ucontext,
  poll, sys/file, sys/prctl, syscall,
]

# Macros whose value in musl is not bionic's. The overlay defines those that are used.
removed_macros: [
  _CS_*, _PC_*, _SC_*, FE_DFL_ENV, FE_DOWNWARD, FE_TOWARDZERO, FE_UPWARD, FNM_NOESCAPE,
  FNM_PATHNAME, FOPEN_MAX, LC_ALL_MASK, L_tmpnam, MINSIGSTKSZ, O_ACCMODE, PTHREAD_EXPLICIT_SCHED,
  PTHREAD_INHERIT_SCHED, PTHREAD_STACK_MIN, SIGSTKSZ, TMP_MAX,
]

# All are in API 21.
imports:
  c: [
    __cxa_atexit, __cxa_finalize, __errno, __libc_init, __sF, __sched_cpucount,
    __system_property_get, abort, access, atoi, bsearch, calloc, clock_gettime, close, closedir,
    dup, exit, fclose, fflush, fileno, flock, fnmatch, fopen, fprintf, fputc, fputs, fread, free,
    fstat, fsync, ftell, ftruncate, fwrite, getauxval, getc, getenv, gethostname, getpagesize,
    getrusage, getuid, isalpha, isdigit_l, islower_l, isspace, isupper_l, isxdigit_l, ldexp,
    localtime, longjmp, lseek, madvise, malloc, malloc_usable_size, memalign, memchr, memcmp,
    memcpy, memmove, memset, mkdir, mlock, mmap, mprotect, mremap, munmap, nanosleep, newlocale,
    open, opendir, perror, poll, posix_memalign, prctl, pread, pthread_attr_destroy,
    pthread_attr_init, pthread_attr_setdetachstate, pthread_attr_setstacksize,
    pthread_cond_broadcast, pthread_cond_destroy, pthread_cond_init, pthread_cond_signal,
    pthread_cond_timedwait, pthread_cond_wait, pthread_create, pthread_detach,
    pthread_getschedparam, pthread_getspecific, pthread_join, pthread_key_create,
    pthread_mutex_destroy, pthread_mutex_init, pthread_mutex_lock, pthread_mutex_unlock,
    pthread_once, pthread_rwlock_destroy, pthread_rwlock_init, pthread_rwlock_rdlock,
    pthread_rwlock_unlock, pthread_rwlock_wrlock, pthread_self, pthread_setname_np,
    pthread_setspecific, pthread_sigmask, qsort, rand, read, readdir, readlink, realloc, rename,
    rmdir, sched_getaffinity, sched_yield, sendfile, setjmp, setlocale, sigfillset, snprintf,
    sscanf, stat, strcat, strchr, strcmp, strcpy, strerror, strftime, strlen, strncat, strncmp,
    strncpy, strnlen, strrchr, strstr, strtod, strtof, strtol, strtold_l, strtoll, strtoll_l,
    strtoul, strtoull, strtoull_l, syscall, sysconf, sysinfo, time, tolower, toupper, ungetc,
    unlink, uselocale, vasprintf, vfprintf, vsnprintf, vsscanf, wmemchr, write,
  ]
  m: [
    acos, acosf, acosh, acoshf, asin, asinf, asinh, asinhf, atan, atan2, atan2f, atanf, atanh,
    atanhf, cbrt, cbrtf, ceil, ceilf, cos, cosf, cosh, coshf, erf, erfc, erfcf, erff, exp, exp2,
    exp2f, expf, expm1, expm1f, fegetround, fesetround, floor, floorf, fma, fmaf, fmod, fmodf,
    frexp, frexpf, hypot, hypotf, ldexpf, lgamma, lgamma_r, lgammaf, lgammaf_r, llround, llroundf,
    log, log10, log10f, log1p, log1pf, log2, log2f, logb, logbf, logf, lrint, lrintf, lround,
    lroundf, modf, modff, nan, nanf, nearbyint, nearbyintf, nextafter, nextafterf, pow, powf,
    remainder, remainderf, rint, rintf, round, roundf, scalbn, scalbnf, sin, sincos, sincosf, sinf,
    sinh, sinhf, sqrt, sqrtf, tan, tanf, tanh, tanhf, tgamma, tgammaf, trunc, truncf,
  ]
  dl: [dladdr, dlclose, dlerror, dlopen, dlsym]
  log: [__android_log_print, __android_log_vprint, __android_log_write]
