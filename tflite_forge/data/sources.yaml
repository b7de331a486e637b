# Upstream sources. `content` decides, wherever the files came from. `scripts.pin_sources` works
# it out, with `size`, `sha256` and `sha1`, which describe the archive.
#
#   debian     path of an `orig` tarball or a .deb in a mirror; sha1 finds it in the snapshot archive
#   upstream   address of the project's own tarball of the same files, with one folder at its top
#   wheel      file name of a wheel, which pip fetches
#   local      absolute path of a tarball on this machine, for trying another version
#   strip      leading folders to drop
#   root       the source's folder in an archive that holds several
#   keep       path prefixes to unpack; everything if left out
#   endings    of those, only the paths that end so
#   drop       of those, not the paths that match these patterns
#   content    the SHA-256 of what `sha256sum` prints for the kept files, in the order of their paths
#   notices    licence texts to ship with a library that uses the source; notice_text if it has none

tensorflow:
  <<: &chromium
    debian: pool/main/c/chromium/chromium_150.0.7871.100.orig.tar.xz
    size: 941208512
    sha256: 2d39244586a0e28242ea082777dbfa877e9d374e62bf9f2d86a92b0a142118cd
    sha1: 572abec712c9ac3ced404079c6aad129254f0a52
  version: "2.22.0"
  root: third_party/tflite/src/
  upstream: https://github.com/tensorflow/tensorflow/archive/999d49c10046e240cd5366d349d3a5f6af16a0d4.tar.gz
  content: ea473d69b994e08bb8a8f86c99c35cb696e2a10f950a6787cbea7a09452af198
  licence: Apache-2.0
  notices: [LICENSE]
  keep:
    - tensorflow/c/
    - tensorflow/compiler/jit/defs
    - tensorflow/compiler/mlir/lite/allocation.
    - tensorflow/compiler/mlir/lite/core/
    - tensorflow/compiler/mlir/lite/delegates/flex/
    - tensorflow/compiler/mlir/lite/experimental/remat/
    - tensorflow/compiler/mlir/lite/kernels/
    - tensorflow/compiler/mlir/lite/mmap_allocation
    - tensorflow/compiler/mlir/lite/schema/
    - tensorflow/compiler/mlir/lite/tools/
    - tensorflow/compiler/mlir/lite/utils/
    - tensorflow/core/
    - tensorflow/lite/
    - third_party/xla/third_party/tsl/tsl/
    - third_party/xla/xla/tsl/
  endings: [.c, .cc, .fbs, .h, .inc, .mm, .proto, /BUILD, /gpu_compatibility.bin]
  drop:
    - "*_test.*"
    - "*/testdata/*"
    - "*/examples/*"
    - "*/g3doc/*"
    - "*/python/*"
    - tensorflow/core/kernels/mlir_generated/*
    - tensorflow/core/runtime_fallback/*
    - tensorflow/core/tfrt/*
    - tensorflow/core/tpu/*
    - tensorflow/lite/toco/*

# Debian's copy of the source above has no Java files. The JNI functions have kept their names.
tensorflow-java:
  version: "2.14.1"
  debian: pool/main/t/tensorflow/tensorflow_2.14.1+dfsg.orig.tar.xz
  size: 55936404
  sha256: 9dfff0627def4e999f66a80d0fb57fd0651d12d525dcd67d6c24f1e9bca72b93
  sha1: 94bfee3774ef7729528c554e484870df42508e32
  content: 6556b137b8e84d2b5e68a3fb65e6d4c453cf59291b31ad41c7bdeec36b4f242f
  licence: Apache-2.0
  keep:
    - tensorflow/lite/delegates/flex/java/src/main/java/
    - tensorflow/lite/delegates/gpu/java/src/main/java/
    - tensorflow/lite/delegates/nnapi/java/src/main/java/
    - tensorflow/lite/java/src/main/java/
  endings: [.java]

# libc++, libc++abi and the compiler's helper routines.
llvm:
  version: "19.1.7"
  debian: pool/main/l/llvm-toolchain-19/llvm-toolchain-19_19.1.7.orig.tar.xz
  size: 164407968
  sha256: ae498f3bc58ae2d9f64ef5f0c035c4240152bf015a5b7738b15c22e93bdc97ce
  sha1: 2d1e546e5c16e03dfc3cf9e17c76685119fe072b
  content: 62f0f605001f1c71d8cb08cd0be2aba0641d61bde6351dc14461cbdd0a64ea4d
  licence: Apache-2.0 WITH LLVM-exception
  notices: [libcxx/LICENSE.TXT]
  keep:
    - compiler-rt/lib/builtins/
    - libcxx/include/
    - libcxx/src/
    - libcxxabi/include/
    - libcxxabi/src/

# Headers for the built-in Android sysroot, and a libm for running models in qemu.
musl:
  version: "1.2.5"
  debian: pool/main/m/musl/musl_1.2.5.orig.tar.gz
  size: 1080786
  sha256: a9a118bbe84d8764da0ea0d28b3ab3fae8477fc7e4085d90102b8596fc7c75e4
  sha1: 36210d3423172a40ddcf83c762207c5f760b60a6
  content: 4de0d5f0972f109822b73ca38ab086daac33729fc371164f3ba9764b612a971a
  licence: MIT
  notices: [COPYRIGHT]
  keep: [arch/, include/, src/]

# Chromium patches its copy, so Abseil's own archive cannot serve.
abseil:
  <<: *chromium
  version: "8fb4507d10a2"
  root: third_party/abseil-cpp/
  content: 9524a96a2ef92385eee693c19c8cd803b44e4f9e02c3320c513a1f81fcd9e51c
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [absl/]
  endings: [.cc, .h, .inc]
  drop: ["*_test.*", "*_benchmark.*"]

protobuf:
  version: "3.21.12"
  debian: pool/main/p/protobuf/protobuf_3.21.12.orig.tar.gz
  size: 5141502
  sha256: 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
  sha1: 7aec582dff3ab784ca7d2a2c99e59c64e8866fb5
  content: a6f749d5ffe63e70f73363a5e0082571ea40b90219fd2c256bfafe39d46e0426
  licence: BSD-3-Clause
  notices: [LICENSE]
  keep: [src/]

flatbuffers:
  <<: *chromium
  version: "25.9.23"
  root: third_party/flatbuffers/src/
  upstream: https://github.com/google/flatbuffers/archive/a86afae9399bbe631d1ea0783f8816e780e236cc.tar.gz
  content: 2f50b731201e6ac7a3c583ca835fe0806088092c98499b1218fb716fec4642c8
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [include/]

xnnpack:
  <<: *chromium
  version: "56ac34b3f45f"
  root: third_party/xnnpack/src/
  upstream: https://github.com/google/XNNPACK/archive/56ac34b3f45fae2eca1f32584f7f0b279be2cf1f.tar.gz
  content: 44abbb8ac5adac33c7f6706a68818920ca432f917a73155c616e084d6abdf786
  licence: BSD-3-Clause
  notices: [LICENSE]
  keep: [cmake/gen/, include/, src/]
  endings: [.S, .c, .cc, .cmake, .h, .inc]

# For ruy and re2, README.chromium names an older commit than the one that the files are from.
ruy:
  <<: *chromium
  version: "2af88863614a"
  root: third_party/ruy/src/
  upstream: https://github.com/google/ruy/archive/2af88863614a8298689cc52b1a47b3fcad7be835.tar.gz
  content: 5ebbc996e92a7e3db54a108aacef7d7b561b5150499d467cf6c08a5d9fc10d14
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [ruy/]
  endings: [.cc, .h]

cpuinfo:
  <<: *chromium
  version: "ea6b9f1bb6e1"
  root: third_party/cpuinfo/src/
  upstream: https://github.com/pytorch/cpuinfo/archive/ea6b9f1bb6e1001d8b21574d5bc78ddef62e499d.tar.gz
  content: a97fb0a3a8c868cda1b4e739bbe250331829c7f707d0fa08d594f8babf2e59e6
  licence: BSD-2-Clause
  notices: [LICENSE]
  keep: [include/, src/]

pthreadpool:
  <<: *chromium
  version: "02460584c609"
  root: third_party/pthreadpool/src/
  upstream: https://github.com/google/pthreadpool/archive/02460584c6092e527c8b89f7df4de143d70e801f.tar.gz
  content: 4abf808e8a76e5f2923b9c604d4d488cc57c49c514a1122a3af339dd72581aff
  licence: BSD-2-Clause
  notices: [LICENSE]
  keep: [include/, src/]

fp16:
  <<: *chromium
  version: "3d2de1816307"
  root: third_party/fp16/src/
  upstream: https://github.com/Maratyszcza/FP16/archive/3d2de1816307bac63c16a297e8c4dc501b4076df.tar.gz
  content: c87fe9716fe1690e874ff6aa1d0cb9c68a403a466d0fbeb31897b45257dcec84
  licence: MIT
  notices: [LICENSE]
  keep: [include/]
  endings: [.h]

fxdiv:
  <<: *chromium
  version: "20220422"
  root: third_party/fxdiv/src/
  upstream: https://github.com/Maratyszcza/FXdiv/archive/63058eff77e11aa15bf531df5dd34395ec3017c8.tar.gz
  content: f5485f56331a8c699ed8182a254ff7076399dd37da63ca48f0a533d731ded5d7
  licence: MIT
  notices: [LICENSE]
  keep: [include/]

gemmlowp:
  <<: *chromium
  version: "20250829"
  root: third_party/gemmlowp/src/
  upstream: https://github.com/google/gemmlowp/archive/16e8662c34917be0065110bfcd9cc27d30f52fdf.tar.gz
  content: b9b43db8afd9656d3c1155a2b2290e3937745d42be63e8241bc549faca4c0c1c
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [fixedpoint/, internal/, meta/, profiling/, public/]
  endings: [.h]

farmhash:
  version: "20190513"
  debian: pool/main/f/farmhash/farmhash_0~git20190513.0d859a8.orig.tar.xz
  size: 297756
  sha256: e2fc97337d22a598d1b35697c20a9a9c638abccff2793e2cab12d01eec5bc496
  sha1: 3c327cbd861b13718c77df5d1950482d09018479
  content: eb67a6f907f509aa11d826d2f2a5ac394864e42db4585fca1cf23a54b471a794
  licence: MIT
  notices: [COPYING]
  keep: [src/]

highwayhash:
  version: "20200803"
  debian: pool/main/h/highwayhash/highwayhash_0~git20200803.9490b14.orig.tar.xz
  size: 133600
  sha256: 00e76b3387fdb2941301fb1883b8f3d9f0f6cd74be2e3a3776f8dcfbb4564615
  sha1: ba2a6767955da3f3462840a667143a40e8066eca
  content: f3a1dae2f3835d7dfb760baecd8b78c1532ff13eb99cd0ebe8c8a29fd809446c
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [highwayhash/]

fft2d:
  version: "1.0"
  debian: pool/main/o/oourafft/oourafft_1.0.orig.tar.gz
  size: 110531
  sha256: 5f4dabc2ae21e1f537425d58a49cdca1c49ea11db0d6271e2a4b27e9697548eb
  sha1: e6ac75432d6d70ddffe85454befdc524dd74bdc3
  content: 7a74cae8169d20018261ee0fbc931857e524772e9c7cf0157b184c97352089cf
  licence: LicenseRef-Ooura
  notices: [readme2d.txt]

re2:
  <<: *chromium
  version: "972a15cedd00"
  root: third_party/re2/src/
  upstream: https://github.com/google/re2/archive/972a15cedd008d846f1a39b2e88ce48d7f166cbd.tar.gz
  content: e13aecc19dc7be4172b3e80e62e5af2ffd34ce85bfd4b2bc9487b6b5aa5d1ecf
  licence: BSD-3-Clause
  notices: [LICENSE]
  keep: [re2/, util/]
  endings: [.cc, .h]
  drop: [re2/fuzzing/*, re2/testing/*]

zlib:
  version: "1.3.1"
  debian: pool/main/z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
  size: 1325737
  sha256: 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  sha1: 3b19b81105d3436095134a648c521b678905eaac
  content: fbe0fd74b05a638725d227b38cf7d77920eeebbc16a559bda669a4ca1260f767
  licence: Zlib
  notices: [LICENSE]

libpng:
  version: "1.6.48"
  debian: pool/main/libp/libpng1.6/libpng1.6_1.6.48.orig.tar.gz
  size: 1572923
  sha256: b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0
  sha1: 4a0d9412d92e7052f187ba3287875b0220466306
  content: 02d9f65b00ad5445e53a51fe9af3714c84a3b8bdc1403aae3b09d4acd4078fb3
  licence: libpng-2.0
  notices: [LICENSE]

libjpeg-turbo:
  version: "2.1.5"
  debian: pool/main/libj/libjpeg-turbo/libjpeg-turbo_2.1.5.orig.tar.gz
  size: 2264471
  sha256: 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c
  sha1: 3731459f8774035efac9bd0a3b890832484a2681
  content: 1552d82d12232e532ef57fc6ec236dbe42568ee980d782d2cf1b6e6a097781f4
  licence: IJG AND BSD-3-Clause
  notices: [LICENSE.md, README.ijg]

giflib:
  version: "5.2.2"
  debian: pool/main/g/giflib/giflib_5.2.2.orig.tar.gz
  size: 447175
  sha256: be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb
  sha1: 608ba98d2dd8d03dfa7476f434d57de50a33e10b
  content: 543cf50a39e0f5cd4bf5f3626cb17995e5dfb5e919cf43614a77270756b956ee
  licence: MIT
  notices: [COPYING]

icu:
  version: "76.1"
  debian: pool/main/i/icu/icu_76.1.orig.tar.gz
  size: 27437767
  sha256: dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e
  sha1: f7764341d196112573605881dbbf10e586d84841
  content: 1c0fba7c218f38e49eb6eb201f8a9ae3712238949e888e01af28403b3b10ca73
  licence: Unicode-3.0
  notices: [LICENSE]
  keep: [source/common/, source/stubdata/]

opencl-headers:
  version: "2024.10.24"
  debian: pool/main/k/khronos-opencl-headers/khronos-opencl-headers_3.0~2024.10.24.orig.tar.gz
  size: 85151
  sha256: 159f2a550592bae49859fee83d372acd152328fdf95c0dcd8b9409f8fad5db93
  sha1: 9f98fd123de61c2ebbf64125dbc8a093ef006268
  content: a0c837f374b0f21ad85d19b599d01748551b112cba3aca44800e0fe86cc4320c
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [CL/]

libglvnd:
  version: "1.7.0"
  debian: pool/main/libg/libglvnd/libglvnd_1.7.0.orig.tar.gz
  size: 839809
  sha256: 073e7292788d4d3eeb45ea6c7bdcce9bfdb3b3eef8d7dbd47f2f30dce046ef98
  sha1: a8bf5d4304048d851f395a748389ced524892da5
  content: 44b017e3bce5ef8615085fec4f57dab907b48ff4b0ea1aa6e9d2085deee327b6
  licence: MIT
  notices: [README.md]
  keep: [include/]

# conda-forge has no sysroot for 32-bit ARM. A patch holds this one to glibc 2.28.
glibc-armv7:
  version: "2.31"
  debian: pool/main/c/cross-toolchain-base/libc6-armhf-cross_2.31-9cross4_all.deb
  size: 1093912
  sha256: 4895ed1617de67ba831836f2f9ecab7878075267b34472328442ebd45268ecb2
  sha1: b766c287c678b66382f6dba545216cb3e0b17701
  content: ed76c0cdcc29ec85347130c0a5e1e90f9ae61d700cd8c19fac93ee702eaef511
  licence: LGPL-2.1-or-later
  strip: 3
  keep: [lib/]

glibc-armv7-dev:
  version: "2.31"
  debian: pool/main/c/cross-toolchain-base/libc6-dev-armhf-cross_2.31-9cross4_all.deb
  size: 1845068
  sha256: d4131c12320cea918d4c16860cfb5d227182189bfed0faf8ff1bf07f3dda17fe
  sha1: d64dc615f526f41a75003acd8aa5c50648d649c3
  content: ed50117b621624ee3d566e13aeb8330a5b16d94c13cb7d231f76e08bb2ca697e
  licence: LGPL-2.1-or-later
  strip: 3
  keep: [include/, lib/crt, lib/libc_nonshared.a, lib/Scrt1.o]

linux-headers-armv7:
  version: "5.10.13"
  debian: pool/main/c/cross-toolchain-base/linux-libc-dev-armhf-cross_5.10.13-1cross4_all.deb
  size: 1365340
  sha256: 3b042ac678796b1446b19da7991859c0cf3035335186ddae3929805864c95b58
  sha1: 8d7817a4c9f91c630e54b7bf36f7b63412092c29
  content: c884ba8b830f8b6c4f8e843b79be6f92989b4f5248c6a53cd1ad6e45fb8781b2
  licence: GPL-2.0-only WITH Linux-syscall-note
  strip: 3
  keep: [include/]

# The licence of the runtime that the mingw tool links into each DLL.
mingw-w64:
  version: "12.0.0"
  debian: pool/main/m/mingw-w64/mingw-w64_12.0.0.orig.tar.bz2
  size: 10474283
  sha256: cc41898aac4b6e8dd5cffd7331b9d9515b912df4420a3a612b5ea2955bbeed2f
  sha1: 8a725388147e7aa2b367c35e52e91a92713e1faf
  content: 99816a73eeb6d5aaa065d910f23231beac1f7085afc4e6eba3ae6d0eb33e8609
  licence: ZPL-2.1 AND LicenseRef-MinGW-w64-runtime
  notices: [COPYING.MinGW-w64-runtime/COPYING.MinGW-w64-runtime.txt]
  keep: [COPYING]

# Apple's open-source C headers, and the list of libSystem's symbols. Zig's wheel has both.
macos-libc:
  version: "15.1"
  wheel: ziglang-0.14.1-py3-none-manylinux_2_12_x86_64.manylinux2010_x86_64.musllinux_1_1_x86_64.whl
  size: 83184072
  sha256: 6eb9d4d759b292c83810dbee2e9e8e3fbfbf01d864e6e9811bae711fd74e1c2f
  content: ce27ebe6f079fd1cb46b99e6027eaf9f5ef0e741baa8a8669b25be98e34fa398
  licence: APSL-2.0
  strip: 3
  keep: [darwin/, include/any-macos-any/]

# Android 10's loader and libc, for running models in qemu. Never shipped.
android-runtime:
  version: "10.0.0"
  debian: pool/main/a/android-platform-system-core/android-platform-system-core_10.0.0+r36.orig.tar.xz
  size: 35599104
  sha256: 7ad477d39875a7bf93348197a1eea0f2afc88a5ffe65f840fc7d798105e6770c
  sha1: ccdcc13c63f371666335e858b4a73dcadf54cc5d
  content: 063fd6955fe8b327a62881ba7a306ed2f7ae8532d5422b58e5056bcddf1138de
  licence: Apache-2.0
  strip: 0
  keep: [libunwindstack/tests/files/offline/shared_lib_in_apk_arm64/]

# An independent statement of Android's ABI, for the tests. Never shipped.
rust-libc:
  version: "0.2.169"
  debian: pool/main/r/rust-libc/rust-libc_0.2.169.orig.tar.gz
  size: 757901
  sha256: b5aba8db14291edd000dfcc4d620c7ebfb122c613afb886ca8803fa4e128a20a
  sha1: abe7add8eb1664e427d43ed08c6beb0ee34f63c6
  content: cb89f625ef220603d920b76697e4a9981b784e819a8a8430dac6431d3aebbce2
  licence: MIT OR Apache-2.0
  keep: [src/]

eigen:
  <<: *chromium
  version: "662ba79d796a"
  root: third_party/eigen3/src/
  upstream: https://gitlab.com/libeigen/eigen/-/archive/662ba79d796a2851b10cdafc6668e45b65b1120f/eigen-662ba79d796a2851b10cdafc6668e45b65b1120f.tar.gz
  content: 827063c085af50a3d11d080f415cd1731aa0adacbe8b4f640bccaac8ec7bf6a4
  licence: MPL-2.0
  notices: [COPYING.MPL2]
  keep: [Eigen/, unsupported/Eigen/]
  notice_text: |
    Eigen is used unchanged. Its source is at https://gitlab.com/libeigen/eigen.

ml-dtypes:
  <<: *chromium
  version: "20251007"
  root: third_party/ml_dtypes/src/
  upstream: https://github.com/jax-ml/ml_dtypes/archive/ce57c03112ff4a95c275c3d2c3622acaa53663bd.tar.gz
  content: d365092ef390e23ce9bba9868e73968416b40b8bb6f4cb45783211af8e3dfd20
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [ml_dtypes/include/]

libwebp:
  <<: *chromium
  version: "c00d83f6642e"
  root: third_party/libwebp/src/
  upstream: https://github.com/webmproject/libwebp/archive/c00d83f6642e7838a12bb03bca94237f03cc2e00.tar.gz
  content: cac02d1da8655b00379beb8efc4c600bb315d7f9994a303e2b0c6e06bb17fd9b
  licence: BSD-3-Clause
  notices: [COPYING, PATENTS]
  keep: [src/]
  endings: [.c, .h]

# The kernels of MediaPipe's custom ops.
mediapipe:
  <<: *chromium
  version: "0.10.35"
  root: third_party/mediapipe/src/
  upstream: https://github.com/google-ai-edge/mediapipe/archive/f8ef212d5c962c0e853db7e59d217056b187084b.tar.gz
  content: 3c10e7082f7a0831cc45c36d4f73dbe5a83f447decc8548b74b664aa8fafc462
  licence: Apache-2.0
  notices: [LICENSE]
  keep:
    - mediapipe/tasks/cc/text/custom_ops/ragged/
    - mediapipe/tasks/cc/text/language_detector/custom_ops/
    - mediapipe/util/tflite/operations/
  endings: [.c, .cc, .h]
  drop: ["*_test.*"]

# The FFT of the AudioMicrofrontend op.
kissfft:
  version: "131.1.0"
  debian: pool/main/k/kissfft/kissfft_131.1.0.orig.tar.gz
  size: 52383
  sha256: 76c1aac87ddb7258f34b08a13f0eebf9e53afa299857568346aa5c82bcafaf1a
  sha1: e313f318ed7bf1b2d4226f3ce4434788896fb089
  content: e262349b66b8acd319c5e938e4ec05bc331c73da9fffa72fdcb877536c2822ad
  licence: BSD-3-Clause
  notices: [COPYING, LICENSES/BSD-3-Clause]
  keep: [_kiss_fft_guts.h, kiss_fft]
