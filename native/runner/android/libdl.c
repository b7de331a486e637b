// Stands in for libdl.so under qemu. Like the real one, it passes each call to Android's loader.

void* __loader_dlopen(const char* path, int flags, const void* caller);
void* __loader_dlsym(void* library, const char* name, const void* caller);
int __loader_dladdr(const void* address, void* info);
int __loader_dlclose(void* library);
char* __loader_dlerror(void);
int __loader_android_get_application_target_sdk_version(void);

#define CALLER __builtin_return_address(0)

void* dlopen(const char* path, int flags) { return __loader_dlopen(path, flags, CALLER); }
void* dlsym(void* library, const char* name) { return __loader_dlsym(library, name, CALLER); }
int dladdr(const void* address, void* info) { return __loader_dladdr(address, info); }
int dlclose(void* library) { return __loader_dlclose(library); }
char* dlerror(void) { return __loader_dlerror(); }

int android_get_application_target_sdk_version(void) {
  return __loader_android_get_application_target_sdk_version();
}
