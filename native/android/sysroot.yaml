# The built-in Android sysroot: some of musl's headers, the overlay in include/, and link stubs.
# All three lists are closed. tests/integration/test_android_abi.py checks each entry against an
# independent statement of Android's ABI, so anything unchecked fails to compile or to link.

headers: [
  alloca, assert, byteswap, complex, ctype, dirent, dlfcn, elf, endian, errno, fcntl, features,
  fenv, fnmatch, inttypes, langinfo, libgen, limits, link, locale, malloc, math, memory, nl_types,
  pthread, sched, semaphore, setjmp, signal, stdint, stdio, stdlib, string, strings, time, uchar,
  unistd, wchar, wctype, sys/auxv, sys/mman, sys/param, sys/resource, sys/select, sys/sendfile,
  sys/stat, sys/syscall, sys/sysinfo, sys/time, sys/types, sys/uio, ucontext,
]

# Macros whose value in musl is not bionic's. The overlay defines those that are used.
removed_macros: [
  _CS_*, _PC_*, _SC_*, FE_DFL_ENV, FE_DOWNWARD, FE_TOWARDZERO, FE_UPWARD, FNM_NOESCAPE,
  FNM_PATHNAME, FOPEN_MAX, LC_ALL_MASK, L_tmpnam, MINSIGSTKSZ, O_ACCMODE, PTHREAD_EXPLICIT_SCHED,
  PTHREAD_INHERIT_SCHED, PTHREAD_STACK_MIN, SIGSTKSZ, TMP_MAX,
]

# All are in API 21.
imports:
  c: []
  m: []
  dl: [dladdr, dlclose, dlerror, dlopen, dlsym]
  log: [__android_log_print, __android_log_vprint, __android_log_write]
