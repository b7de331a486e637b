# Libraries that TensorFlow's files may need. plan/catalogue.py explains the keys.

abseil: &abseil
  source: abseil
  includes: [.]
  # Only warnings and errors are logged.
  defines: [ABSL_MIN_LOG_LEVEL=1, ABSL_MAX_VLOG_VERBOSITY=-1]
  precompiled: abseil_precompiled
  files:
    - absl/{base,container,crc,hash,numeric,status,strings,synchronization,time}/**/*.cc
    - absl/{debugging,profiling,random}/**/*.cc
    - absl/log/internal/{check_op,conditions,nullguard}.cc
  exclude:
    - "*{test,benchmark,fuzzer,matchers,gentables,chi_square,_win.cc}*"
    - "*/{print_hash_of,failure_signal_handler,examine_stack,stack_consumption}.cc"
    - "*/{hashtable,profile_builder,time_zone_name_win}.cc"
abseil_precompiled: {source: native, uses: [abseil], header: config/precompiled_abseil.h}
abseil_logging:
  {source: native, uses: [abseil], precompiled: abseil_precompiled, files: [abseil/*.cc]}
abseil_without_int128:
  <<: *abseil
  component: port
  when: [no-int128]
  supports: [abseil/absl/hash/internal/hash.cc]
  files: [absl/hash/internal/city.cc, absl/numeric/int128.cc]
abseil_on_aarch64_linux:
  <<: *abseil
  component: port
  when: [linux, aarch64]
  supports: [abseil/absl/debugging/stacktrace.cc]
  files: [absl/debugging/internal/address_is_readable.cc]
abseil_on_apple:
  <<: *abseil
  component: port
  when: [macho]
  supports: [abseil/absl/synchronization/mutex.cc]
  files: [absl/synchronization/internal/pthread_waiter.cc]
abseil_on_windows:
  <<: *abseil
  component: port
  when: [windows]
  supports: [abseil/absl/synchronization/mutex.cc]
  files: [absl/synchronization/internal/stdcpp_waiter.cc, absl/time/time.cc]

eigen:
  source: eigen
  includes: [.]

ml_dtypes:
  source: ml-dtypes
  includes: [.]

protobuf: &protobuf
  source: protobuf
  includes: [src]
  precompiled: protobuf_precompiled
  files:
    - src/google/protobuf/{any_lite,arena,arenastring,arenaz_sampler,extension_set,map}.cc
    - src/google/protobuf/{generated_enum_util,generated_message_util,implicit_weak_message}.cc
    - src/google/protobuf/{message_lite,parse_context,repeated_field,repeated_ptr_field}.cc
    - src/google/protobuf/wire_format_lite.cc
    - src/google/protobuf/io/{coded_stream,zero_copy_stream,zero_copy_stream_impl_lite}.cc
    - src/google/protobuf/stubs/{common,int128,status,stringpiece,stringprintf,strutil}.cc
    - src/google/protobuf/stubs/structurally_valid.cc
protobuf_precompiled: {source: native, uses: [protobuf], header: config/precompiled_protos.h}
protobuf_on_apple:
  <<: *protobuf
  component: port
  when: [macho]
  supports: [protobuf/src/google/protobuf/message_lite.cc]
  files: [src/google/protobuf/stubs/stringpiece.cc]

farmhash:
  source: farmhash
  includes: [src]
  optimize: speed
  files: [src/farmhash.cc]

highwayhash:
  source: highwayhash
  includes: [.]

gemmlowp:
  source: gemmlowp
  includes: [.]
  defines: [GEMMLOWP_ALLOW_SLOW_SCALAR_FALLBACK]

fft2d_headers: {source: native, includes: [third_party/fft2d]}
kissfft:
  source: kissfft
  includes: [.]
  optimize: speed
  copts: [-DFIXED_POINT=16]
  files: ["kiss_{fft,fftr}.c"]

fft2d:
  source: fft2d
  optimize: speed
  files: [fftsg.c, fftsg2d.c]

re2:
  source: re2
  uses: [abseil]
  includes: [.]
  optimize: speed
  files: [re2/*.cc, "util/{rune,strutil}.cc"]

zlib:
  source: zlib
  includes: [.]
  optimize: speed
  files: ["{adler32,crc32,deflate,inffast,inflate,inftrees,trees,zutil}.c"]

png_config:
  source: native
  includes: [third_party/libpng]

png:
  source: libpng
  uses: [png_config, zlib]
  includes: [.]
  optimize: speed
  copts: [-DPNG_ARM_NEON_OPT=0]
  files: [png*.c]
  exclude: [pngtest.c]

jpeg_config:
  source: native
  includes: [third_party/libjpeg-turbo]

jpeg:
  source: libjpeg-turbo
  uses: [jpeg_config]
  includes: [.]
  optimize: speed
  files: [j*.c]
  exclude: ["*ext.c", "*565.c", jcstest.c, jpegtran.c, jstdhuff.c, "*-tj.c"]

gif:
  source: giflib
  includes: [.]
  files: ["{dgif_lib,gif_err,gifalloc,openbsd-reallocarray}.c"]

webp:
  source: libwebp
  includes: [.]
  optimize: speed
  uses: [webp_config]
  copts: [-DHAVE_CONFIG_H]
  files: ["src/{dec,demux,dsp,utils}/*.c"]
  exclude: ["*{_enc,/enc,/cost,/ssim,_mips,_msa,_neon,_sse,_avx}*"]
webp_config: {source: native, includes: [third_party/libwebp]}

icu: &icu
  source: icu
  includes: [source/common]
  defines: [U_STATIC_IMPLEMENTATION, UCONFIG_NO_LEGACY_CONVERSION=1, UCONFIG_NO_FILE_IO=1,
            UCONFIG_NO_BREAK_ITERATION=1, UCONFIG_NO_SERVICE=1, U_CHARSET_IS_UTF8=1]
  copts: [-DU_COMMON_IMPLEMENTATION, -DU_ENABLE_DYLOAD=0, -frtti]
  # As Android, it would only read the time zone differently, which no op uses.
  elf_copts: [-DU_PLATFORM=U_PF_LINUX]
  files: [source/common/*.cpp, source/stubdata/stubdata.cpp]
icu_on_windows:
  <<: *icu
  component: port
  when: [windows]
  supports: [icu/source/common/putil.cpp]
  files: [source/common/locmap.cpp]

flatbuffers:
  source: flatbuffers
  includes: [include]
  defines: [FLATBUFFERS_LOCALE_INDEPENDENT=0]
