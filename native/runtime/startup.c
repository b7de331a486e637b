// What a system's crtbegin object gives a shared library. The built-in toolchain has none.

__attribute__((visibility("hidden"))) void* __dso_handle = &__dso_handle;

void __cxa_finalize(void* dso);

__attribute__((destructor)) static void run_static_destructors(void) {
  __cxa_finalize(&__dso_handle);
}

#ifdef __ANDROID__
// Tells tools and the loader which API level the library was built for.
__attribute__((section(".note.android.ident"), used, aligned(4))) static const struct {
  int name_size, description_size, type;
  char name[8];
  int api_level;
} android_note = {8, 4, 1, "Android", __ANDROID_MIN_SDK_VERSION__};
#endif
