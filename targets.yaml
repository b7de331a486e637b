# The matrix: what to build, for which platforms, and how to package it.
# Only `version` is required. Paths are relative to this file.
version: 1

# .tflite files, or folders of them. --flex-ops-from and --ops replace both lists.
models: [examples/gelu/model.tflite]
# Files from `inspect --write-ops`, for when the models are private.
op_lists: []

# What `build` makes without --platform: rows of `targets`, families (android, macos...), or host.
platforms: [android]

# Of core, flex and gpu. Empty means core, and flex if a model needs it.
components: []

# `selected` takes the TensorFlow ops that the models use; `all` takes every one that we can build.
flex: selected

core:
  xnnpack: true  # fast CPU kernels, and most of the library's size
  nnapi: true    # Android's NNAPI delegate

# Kernels of your own. See docs/custom-ops.md.
custom_ops: {}

packaging:
  group: org.tfliteforge  # for Maven, and the start of the Unity package's and the frameworks' ids
  version: 2.22.0         # of every package, and of a release
  formats: []             # of aar, sdk, unity, wheel and xcframework; empty means all that fit
  prefab: true            # for CMake on Android; a second copy of each library in its AAR
  unity_core: false       # put core in the Unity package too, for a project with no other TFLite

# Where `publish` uploads a release. Tokens come from the environment; see docs/releasing.md.
publish:
  maven:   # such as https://maven.example.com/releases
  github:  # such as owner/repository; `github_api` names a GitHub Enterprise server

# Bazel services that your team shares, such as grpcs://cache.example.com.
remote_cache:
remote_executor:

# Your own matrix starts from these rows, so it lists only what it adds or changes.
#   os, arch     android, linux, windows, macos or ios; aarch64, x86_64, armv7 or x86
#   default      part of its family, so that `--platform android` builds it
#   api          the lowest Android API level (21)
#   toolchain    builtin, ndk or xcode (builtin); 32-bit Android always uses the NDK, and iOS Xcode
#   simulator    for iOS's simulator
#   jni          add the Java bindings and use their library names on Linux, as Android does
#   copts        more compiler flags, such as [-O3]
#   linkopts     more linker flags
#   size_budget  bytes per library, above which the build fails, such as {flex: 1500000}
targets:
  android-arm64-v8a: {os: android, arch: aarch64, default: true}
  android-x86_64: {os: android, arch: x86_64}
  android-armeabi-v7a: {os: android, arch: armv7, toolchain: ndk}
  android-x86: {os: android, arch: x86, toolchain: ndk}
  linux-x86_64: {os: linux, arch: x86_64, default: true}
  linux-aarch64: {os: linux, arch: aarch64}
  linux-armv7: {os: linux, arch: armv7}
  windows-x86_64: {os: windows, arch: x86_64, default: true}
  macos-arm64: {os: macos, arch: aarch64, default: true}
  macos-x86_64: {os: macos, arch: x86_64, default: true}
  ios-arm64: {os: ios, arch: aarch64, default: true}
  ios-simulator-arm64: {os: ios, arch: aarch64, simulator: true, default: true}
  ios-simulator-x86_64: {os: ios, arch: x86_64, simulator: true}
