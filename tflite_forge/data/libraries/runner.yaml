# What verify-models runs models with. Never shipped. plan/catalogue.py explains the keys.

runner: &runner
  source: native
  component: runner
  uses: [tflite_c_headers]
  always_link: true
  copts: [-std=gnu2x]  # C23, by the name that NDK r25 knows too
  files: [runner/runner.c]
tflite_c_headers: {source: tensorflow, includes: [.]}
runner_start: {<<: *runner, when: [android], files: [runner/android/start.c]}

android_libdl: &stand_in
  source: native
  component: libdl.so
  always_link: true
  copts: [-std=gnu2x, -fvisibility=default]
  files: [runner/android/libdl.c]
android_liblog: {<<: *stand_in, component: liblog.so, files: [runner/android/liblog.c]}
android_libm:
  source: musl
  component: libm.so
  always_link: true
  optimize: speed
  private_includes: [arch/aarch64, arch/generic, src/internal]
  copts: [-fvisibility=default, -ffreestanding, -ffp-contract=off, -D_GNU_SOURCE,
          -Dhidden=, -Dweak=__attribute__((__weak__)),
          "-Dweak_alias(old,new)=extern __typeof(old) new __attribute__((__weak__, __alias__(#old)))"]
  files: [src/math/*.c, src/complex/*.c, src/fenv/fenv.c, src/fenv/fesetround.c]
