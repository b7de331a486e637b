# Upstream sources. The SHA-256 decides, wherever a file came from.
#
#   debian     path of an `orig` tarball or a .deb in a mirror; sha1 finds it in the snapshot archive
#   wheel      file name of a wheel, which pip fetches
#   local      absolute path of a tarball on this machine, for trying another version
#   strip      leading folders to drop
#   keep       path prefixes to unpack; everything if left out
#   notices    licence texts to ship with a library that uses the source; notice_text if it has none

tensorflow:
  version: "2.14.1"
  debian: pool/main/t/tensorflow/tensorflow_2.14.1+dfsg.orig.tar.xz
  size: 55936404
  sha256: 9dfff0627def4e999f66a80d0fb57fd0651d12d525dcd67d6c24f1e9bca72b93
  sha1: 94bfee3774ef7729528c554e484870df42508e32
  licence: Apache-2.0
  notices: [LICENSE]
  keep:
    - tensorflow/c/
    - tensorflow/compiler/jit/defs
    - tensorflow/compiler/xla/stream_executor/
    - tensorflow/core/
    - tensorflow/lite/
    - tensorflow/tsl/
    - third_party/eigen3/
    - third_party/fft2d/

# libc++, libc++abi and the compiler's helper routines.
llvm:
  version: "19.1.7"
  debian: pool/main/l/llvm-toolchain-19/llvm-toolchain-19_19.1.7.orig.tar.xz
  size: 164407968
  sha256: ae498f3bc58ae2d9f64ef5f0c035c4240152bf015a5b7738b15c22e93bdc97ce
  sha1: 2d1e546e5c16e03dfc3cf9e17c76685119fe072b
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
  licence: MIT
  notices: [COPYRIGHT]
  keep: [arch/, include/, src/]

abseil:
  version: "20220623.1"
  debian: pool/main/a/abseil/abseil_20220623.1.orig.tar.gz
  size: 1957272
  sha256: abfe2897f3a30edaa74bc34365afe3c2a3cd012091a97dc7e008f7016adcd5fe
  sha1: 60f52f4d90cebd82fc77dae1119590ef96e01ed5
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [absl/]

protobuf:
  version: "3.21.12"
  debian: pool/main/p/protobuf/protobuf_3.21.12.orig.tar.gz
  size: 5141502
  sha256: 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
  sha1: 7aec582dff3ab784ca7d2a2c99e59c64e8866fb5
  licence: BSD-3-Clause
  notices: [LICENSE]
  keep: [src/]

nsync:
  version: "1.29.2"
  debian: pool/main/n/nsync/nsync_1.29.2.orig.tar.gz
  size: 157190
  sha256: 1d63e967973733d2c97e841e3c05fac4d3fa299f01d14c86f2695594c7a4a2ec
  sha1: 40ce3f8bd13dbba9df9db20f344c89abba2648e0
  licence: Apache-2.0
  notices: [LICENSE]

double-conversion:
  version: "3.2.1"
  debian: pool/main/d/double-conversion/double-conversion_3.2.1.orig.tar.gz
  size: 7032718
  sha256: e40d236343cad807e83d192265f139481c51fc83a1c49e406ac6ce0a0ba7cd35
  sha1: 1739208c8ca88a6073e738a96ebde73ec9bdebe7
  licence: BSD-3-Clause
  notices: [LICENSE]
  keep: [double-conversion/]

flatbuffers:
  version: "23.5.26"
  debian: pool/main/f/flatbuffers/flatbuffers_23.5.26+dfsg.orig.tar.xz
  size: 1372852
  sha256: 0d309fd2c47bbbebd450e68d1419c336d53d1b8f5ce47e1f1f7f28f452fc6f3b
  sha1: 65378ac5bb48d1ec4c2ea0c3656e94c9d170709a
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [include/, src/]

xnnpack:
  version: "20241108"
  debian: pool/main/x/xnnpack/xnnpack_0.0~git20241108.4ea82e5.orig.tar.xz
  size: 2707704
  sha256: 90bde2caef0f880f627bab0dc805a86c4b8070cd98e3243db3046ab3f3be1a99
  sha1: 6665697033222aa58937fdcf2518c1d7a7a4e467
  licence: BSD-3-Clause
  notices: [LICENSE]
  strip: 0
  keep: [cmake/gen/, include/, src/]

ruy:
  version: "20230215"
  debian: pool/main/r/ruy/ruy_0.0.0~git20230215.21a85fe.orig.tar.xz
  size: 182520
  sha256: 717877afeb179f922724bafb2d26336723589a197825380900d4d706cba9f23c
  sha1: 32b342e8c5ce90fa9fef49848fc3d7f6e3ed1606
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [ruy/]

cpuinfo:
  version: "20250327"
  debian: pool/main/c/cpuinfo/cpuinfo_0.0~git20250327.39ea79a.orig.tar.xz
  size: 1764928
  sha256: 2a10028948f7f0663c56cc34405484391ee3d7ccdf09fe51d73897937b99d9d4
  sha1: 787db4ecc2b4404a7ba29bdfd4544e10579ea9b5
  licence: BSD-2-Clause
  notices: [LICENSE]
  keep: [include/, src/]

pthreadpool:
  version: "20240616"
  debian: pool/main/p/pthreadpool/pthreadpool_0.0~git20240616.560c60d.orig.tar.xz
  size: 42284
  sha256: 4cc3cbd933b28131d2a34edc54f76af9fb41bc490af5eae1a5bd3cd07ea90708
  sha1: 30e09e720071e82a8937df13ce26e6e326e1dd4f
  licence: BSD-2-Clause
  notices: [LICENSE]
  keep: [include/, src/]

fp16:
  version: "20200514"
  debian: pool/main/f/fp16/fp16_0.0~git20200514.4dfe081.orig.tar.xz
  size: 44692
  sha256: 7d7782b37b74136e0e12593a2a93ccbe7db831f4374cc408e44623d9b708b54e
  sha1: 5d3f9478229ffa7a16beee58efe0af9285e856bf
  licence: MIT
  notices: [LICENSE]
  keep: [include/]

fxdiv:
  version: "20200417"
  debian: pool/main/f/fxdiv/fxdiv_0.0~git20200417.b408327.orig.tar.xz
  size: 8756
  sha256: 7953482badaf4cb34026c3487c257b8e4ab2df061c019bd6fabbbc12ad52c44b
  sha1: 607769f3b53e0f72353858ce3c880e014e12ce7d
  licence: MIT
  notices: [LICENSE]
  keep: [include/]

gemmlowp:
  version: "20211220"
  debian: pool/main/g/gemmlowp/gemmlowp_0.0~git20211220.e844ffd.orig.tar.xz
  size: 544168
  sha256: b43ad962deaa41ba6727888a48ecf4dad181a70fcdd82505d9dbdcc8388a98e7
  sha1: f7b4ad36b046a404ce7f7b0df1b674d747e73430
  licence: Apache-2.0
  notices: [LICENSE]

farmhash:
  version: "20190513"
  debian: pool/main/f/farmhash/farmhash_0~git20190513.0d859a8.orig.tar.xz
  size: 297756
  sha256: e2fc97337d22a598d1b35697c20a9a9c638abccff2793e2cab12d01eec5bc496
  sha1: 3c327cbd861b13718c77df5d1950482d09018479
  licence: MIT
  notices: [COPYING]
  keep: [src/]

highwayhash:
  version: "20200803"
  debian: pool/main/h/highwayhash/highwayhash_0~git20200803.9490b14.orig.tar.xz
  size: 133600
  sha256: 00e76b3387fdb2941301fb1883b8f3d9f0f6cd74be2e3a3776f8dcfbb4564615
  sha1: ba2a6767955da3f3462840a667143a40e8066eca
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [highwayhash/]

fft2d:
  version: "1.0"
  debian: pool/main/o/oourafft/oourafft_1.0.orig.tar.gz
  size: 110531
  sha256: 5f4dabc2ae21e1f537425d58a49cdca1c49ea11db0d6271e2a4b27e9697548eb
  sha1: e6ac75432d6d70ddffe85454befdc524dd74bdc3
  licence: LicenseRef-Ooura
  notices: [readme2d.txt]

re2:
  version: "20220601"
  debian: pool/main/r/re2/re2_20220601+dfsg.orig.tar.xz
  size: 253636
  sha256: 3bc61251da3b0b97be40a8a127818c517c62516e4eda11fc901d29496663df54
  sha1: c02d742d548ebd8f00b3481c3f2a65ed321257a8
  licence: BSD-3-Clause
  notices: [LICENSE]
  keep: [re2/, util/]

# Debian took the generated tables out of the version above. Later ones need a newer Abseil.
re2-tables:
  version: "20240702"
  debian: pool/main/r/re2/re2_20240702.orig.tar.gz
  size: 390672
  sha256: eb2df807c781601c14a260a507a5bb4509be1ee626024cb45acbd57cb9d4032b
  sha1: 2fac73519fee82f37fa390ead18405850141953b
  licence: BSD-3-Clause
  notices: [LICENSE]
  keep: [re2/perl_groups.cc, re2/unicode_casefold.cc, re2/unicode_groups.cc]

zlib:
  version: "1.3.1"
  debian: pool/main/z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
  size: 1325737
  sha256: 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  sha1: 3b19b81105d3436095134a648c521b678905eaac
  licence: Zlib
  notices: [LICENSE]

libpng:
  version: "1.6.48"
  debian: pool/main/libp/libpng1.6/libpng1.6_1.6.48.orig.tar.gz
  size: 1572923
  sha256: b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0
  sha1: 4a0d9412d92e7052f187ba3287875b0220466306
  licence: libpng-2.0
  notices: [LICENSE]

libjpeg-turbo:
  version: "2.1.5"
  debian: pool/main/libj/libjpeg-turbo/libjpeg-turbo_2.1.5.orig.tar.gz
  size: 2264471
  sha256: 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c
  sha1: 3731459f8774035efac9bd0a3b890832484a2681
  licence: IJG AND BSD-3-Clause
  notices: [LICENSE.md, README.ijg]

giflib:
  version: "5.2.2"
  debian: pool/main/g/giflib/giflib_5.2.2.orig.tar.gz
  size: 447175
  sha256: be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb
  sha1: 608ba98d2dd8d03dfa7476f434d57de50a33e10b
  licence: MIT
  notices: [COPYING]

icu:
  version: "76.1"
  debian: pool/main/i/icu/icu_76.1.orig.tar.gz
  size: 27437767
  sha256: dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e
  sha1: f7764341d196112573605881dbbf10e586d84841
  licence: Unicode-3.0
  notices: [LICENSE]
  keep: [source/common/, source/stubdata/]

opencl-headers:
  version: "2024.10.24"
  debian: pool/main/k/khronos-opencl-headers/khronos-opencl-headers_3.0~2024.10.24.orig.tar.gz
  size: 85151
  sha256: 159f2a550592bae49859fee83d372acd152328fdf95c0dcd8b9409f8fad5db93
  sha1: 9f98fd123de61c2ebbf64125dbc8a093ef006268
  licence: Apache-2.0
  notices: [LICENSE]
  keep: [CL/]

libglvnd:
  version: "1.7.0"
  debian: pool/main/libg/libglvnd/libglvnd_1.7.0.orig.tar.gz
  size: 839809
  sha256: 073e7292788d4d3eeb45ea6c7bdcce9bfdb3b3eef8d7dbd47f2f30dce046ef98
  sha1: a8bf5d4304048d851f395a748389ced524892da5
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
  licence: LGPL-2.1-or-later
  strip: 3
  keep: [lib/]

glibc-armv7-dev:
  version: "2.31"
  debian: pool/main/c/cross-toolchain-base/libc6-dev-armhf-cross_2.31-9cross4_all.deb
  size: 1845068
  sha256: d4131c12320cea918d4c16860cfb5d227182189bfed0faf8ff1bf07f3dda17fe
  sha1: d64dc615f526f41a75003acd8aa5c50648d649c3
  licence: LGPL-2.1-or-later
  strip: 3
  keep: [include/, lib/crt, lib/libc_nonshared.a, lib/Scrt1.o]

linux-headers-armv7:
  version: "5.10.13"
  debian: pool/main/c/cross-toolchain-base/linux-libc-dev-armhf-cross_5.10.13-1cross4_all.deb
  size: 1365340
  sha256: 3b042ac678796b1446b19da7991859c0cf3035335186ddae3929805864c95b58
  sha1: 8d7817a4c9f91c630e54b7bf36f7b63412092c29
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
  licence: ZPL-2.1 AND LicenseRef-MinGW-w64-runtime
  notices: [COPYING.MinGW-w64-runtime/COPYING.MinGW-w64-runtime.txt]
  keep: [COPYING]

# Apple's open-source C headers, and the list of libSystem's symbols. Zig's wheel has both.
macos-libc:
  version: "15.1"
  wheel: ziglang-0.14.1-py3-none-manylinux_2_12_x86_64.manylinux2010_x86_64.musllinux_1_1_x86_64.whl
  size: 83184072
  sha256: 6eb9d4d759b292c83810dbee2e9e8e3fbfbf01d864e6e9811bae711fd74e1c2f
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
  licence: MIT OR Apache-2.0
  keep: [src/]

# TensorFlow needs one exact commit of Eigen, and ml_dtypes' float8.h. Only its wheel has both.
eigen:
  version: "3.4.90"
  wheel: tensorflow_cpu-2.14.1-cp311-cp311-manylinux_2_17_x86_64.manylinux2014_x86_64.whl
  size: 198258937
  sha256: 7f9d705b4d57acc5835de9d926515a70535e3a178a89ad59f0d380503b69f705
  licence: MPL-2.0
  notice_text: |
    Eigen is used unchanged, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
    Its source is at https://gitlab.com/libeigen/eigen. ml_dtypes is under Apache-2.0.
  strip: 2
  keep: [Eigen/, include/float8.h, unsupported/]
