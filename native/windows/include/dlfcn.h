// The part of dlfcn.h that our own code uses, on Windows's loader. Paths are UTF-8, with slashes.
#pragma once

#include <stdio.h>
#include <windows.h>

enum { RTLD_NOW = 0, RTLD_LOCAL = 0, RTLD_NOLOAD = 1, kLongestPath = 4096 };

typedef struct {
  char dli_fname[kLongestPath];
} Dl_info;

static inline void* dlopen(const char* path, int flags) {
  wchar_t wide[kLongestPath];
  if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, kLongestPath)) return NULL;
  for (wchar_t* letter = wide; *letter; ++letter) {
    if (*letter == '/') *letter = '\\';
  }
  HMODULE library = NULL;
  if (flags & RTLD_NOLOAD) return GetModuleHandleExW(0, wide, &library) ? library : NULL;
  // A bare name is never looked for in the working folder, where anybody may have put a DLL.
  return LoadLibraryExW(wide, NULL, wcschr(wide, '\\') ? 0 : LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

static inline void* dlsym(void* library, const char* name) {
  return (void*)GetProcAddress((HMODULE)library, name);
}

static inline int dlclose(void* library) { return !FreeLibrary((HMODULE)library); }

static inline const char* dlerror(void) {
  static char text[32];
  snprintf(text, sizeof text, "Windows error %lu", GetLastError());
  return text;
}

static inline int dladdr(const void* address, Dl_info* found) {
  const DWORD how =
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  HMODULE library;
  wchar_t wide[kLongestPath];
  if (!GetModuleHandleExW(how, (LPCWSTR)address, &library) ||
      !GetModuleFileNameW(library, wide, kLongestPath)) {
    return 0;
  }
  for (wchar_t* letter = wide; *letter; ++letter) {
    if (*letter == '\\') *letter = '/';
  }
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, found->dli_fname, kLongestPath, NULL, NULL);
}
