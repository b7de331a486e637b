# The matrix: what to build, for which platforms, and how to package it.
# Only `version` is required. Paths are relative to this file.
version: 1

# .tflite files, or folders of them. --flex-ops-from and --ops replace both lists.
models: [examples/gelu/model.tflite]
# Files from `inspect --write-ops`, for when the models are private.
op_lists: []

# What `build` makes without --platform: rows of `targets`, families (android, linux), or host.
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

# Maven coordinates. The artifact ids are the names of the AARs.
packaging:
  group: org.tfliteforge
  version: 2.14.1
  prefab: true  # for CMake's find_package; a second copy of the core and GPU libraries in their AARs

# A Bazel remote cache that your team shares, such as grpcs://cache.example.com.
remote_cache:

# Your own matrix starts from these rows, so it lists only what it adds or changes.
#   os, arch     android or linux; aarch64, x86_64, armv7 or x86
#   default      part of its family, so that `--platform android` builds it
#   api          the lowest Android API level (21)
#   toolchain    builtin or ndk (builtin); the 32-bit ABIs always use the NDK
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
