// The interpreter calls AcquireFlexDelegate for a model with Flex ops. Upstream's weak version
// finds nothing on Android, and nothing elsewhere unless Flex was loaded globally.
#include <dlfcn.h>

#include <memory>
#include <string>

#include "tflite_forge/flex_delegate.h"

namespace {

#ifdef __ANDROID__
constexpr char kFlexLibrary[] = "libtensorflowlite_flex_jni.so";
#else
constexpr char kFlexLibrary[] = "libtensorflowlite_flex.so";
#endif

std::string PathOfThisLibrary() {
  Dl_info library;
  return dladdr(kFlexLibrary, &library) ? library.dli_fname : "";
}

// It is never closed, because TensorFlow's static state cannot be torn down.
void* OpenFlex() {
  if (void* loaded = dlopen(kFlexLibrary, RTLD_NOW | RTLD_NOLOAD)) return loaded;
  const std::string core = PathOfThisLibrary();
  const std::string sibling = core.substr(0, core.rfind('/') + 1) + kFlexLibrary;
  if (void* beside_core = dlopen(sibling.c_str(), RTLD_NOW)) return beside_core;
  return dlopen(kFlexLibrary, RTLD_NOW);
}

template <class Function>
Function* Find(void* library, const char* name) {
  return library ? reinterpret_cast<Function*>(dlsym(library, name)) : nullptr;
}

}  // namespace

namespace tflite {

std::unique_ptr<TfLiteDelegate, void (*)(TfLiteDelegate*)> AcquireFlexDelegate() {
  void* flex = OpenFlex();
  auto* create = Find<decltype(TfLiteFlexDelegateCreate)>(flex, "TfLiteFlexDelegateCreate");
  auto* destroy = Find<decltype(TfLiteFlexDelegateDelete)>(flex, "TfLiteFlexDelegateDelete");
  return {create && destroy ? create() : nullptr, destroy};
}

}  // namespace tflite
