// The interpreter calls AcquireFlexDelegate for a model with Flex ops. Upstream's version finds
// nothing on Android or Windows, and nothing elsewhere unless Flex was loaded globally.
#include <dlfcn.h>

#include <memory>
#include <string>
#include <utility>

#include "tflite_forge/flex_delegate.h"

namespace {

constexpr const char* kFlexLibraries[] = {
#if defined(_WIN32)
    "libtensorflowlite_flex.dll",
#elif defined(__APPLE__)
    "libtensorflowlite_flex.dylib",
    "@rpath/TensorFlowLiteSelectTfOps.framework/TensorFlowLiteSelectTfOps",
#else
    "libtensorflowlite_flex_jni.so",
    "libtensorflowlite_flex.so",
#endif
};

std::string PathOfThisLibrary() {
  Dl_info library;
  return dladdr(kFlexLibraries, &library) ? library.dli_fname : "";
}

// It is never closed, because TensorFlow's static state cannot be torn down.
void* OpenFlex() {
  const std::string core = PathOfThisLibrary();
  const std::pair<std::string, int> places[] = {
      {"", RTLD_NOLOAD},                         // already loaded
      {core.substr(0, core.rfind('/') + 1), 0},  // beside this library
      {"", 0},                                   // on the search path
  };
  for (const auto& [folder, flags] : places) {
    for (const char* name : kFlexLibraries) {
      if (void* library = dlopen((folder + name).c_str(), RTLD_NOW | flags)) return library;
    }
  }
  return nullptr;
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
