# What a library may need from each platform. A symbol belongs to the library whose pattern it
# matches. For Android's libc, libm and libdl, see android_symbols.json.

android:
  libc.so: {symbols: "__aeabi_\\w+|__gnu_Unwind_Find_exidx|__mmap2"}  # only in the 32-bit ABIs
  libm.so: {}
  libdl.so: {}
  libstdc++.so: {symbols: "_Z(n[wa][mj]|d[la]Pv)(RKSt9nothrow_t)?|__cxa_(guard_.*|pure_virtual)"}
  libz.so: {symbols: &zlib "(in|de)flate.*|(un)?compress.*|gz.*|zlib.*|zError|(adler|crc)32.*"}
  liblog.so: {symbols: "__android_log_.*"}
  libandroid.so: {symbols: "A[A-Z][a-z]\\w*_\\w+"}
  libEGL.so: {symbols: "egl[A-Z].*"}
  libGLESv1_CM.so: {symbols: &gl "gl[A-Z].*"}
  libGLESv2.so: {symbols: *gl}
  libGLESv3.so: {symbols: *gl}
  libjnigraphics.so: {symbols: "AndroidBitmap_.*"}
  libmediandk.so: {symbols: "AMedia.*"}
  libOpenSLES.so: {symbols: "sl[A-Z].*|SL_IID_.*"}
  libvulkan.so: {api: 24, symbols: "vk[A-Z].*"}
  libaaudio.so: {api: 26, symbols: "AAudio.*"}
  libnativewindow.so: {api: 26, symbols: "A(HardwareBuffer|NativeWindow)_.*"}
  libneuralnetworks.so: {api: 27, symbols: "ANeuralNetworks.*"}

# The symbols of glibc and of GCC's runtime carry versions, which say where they come from.
linux:
  ld-linux-aarch64.so.1: {}
  ld-linux-armhf.so.3: {}
  ld-linux-x86-64.so.2: {}
  libc.so.6: {}
  libdl.so.2: {}
  libgcc_s.so.1: {}
  libm.so.6: {}
  libpthread.so.0: {}
  librt.so.1: {}
  libstdc++.so.6: {}
  libz.so.1: {symbols: *zlib}
  libEGL.so.1: {symbols: "egl[A-Z].*"}
  libGLESv2.so.2: {symbols: *gl}

# Patterns. Visual C++'s runtime is not among them: it is a separate download.
windows:
  api-ms-win-*.dll: {}
  advapi32.dll: {}
  bcrypt.dll: {}
  crypt32.dll: {}
  d3d11.dll: {}
  d3d12.dll: {}
  dbghelp.dll: {}
  dxgi.dll: {}
  gdi32.dll: {}
  kernel32.dll: {}
  msvcrt.dll: {}
  ntdll.dll: {}
  ole32.dll: {}
  oleaut32.dll: {}
  opengl32.dll: {}
  psapi.dll: {}
  shell32.dll: {}
  shlwapi.dll: {}
  ucrtbase.dll: {}
  user32.dll: {}
  version.dll: {}
  winmm.dll: {}
  ws2_32.dll: {}
