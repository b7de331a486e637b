# The C++ runtime of the built-in toolchain. plan/catalogue.py explains the keys.

libcxx: &libcxx
  source: llvm
  component: runtime
  when: [builtin, posix]
  copts: [-D_LIBCPP_BUILDING_LIBRARY, -DLIBCXX_BUILDING_LIBCXXABI,
          -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES, -D_LIBCPP_HAS_NO_WIDE_CHARACTERS]
  includes: [libcxx/src]
  files:
    - libcxx/src/{algorithm,call_once,chrono,condition_variable,condition_variable_destructor}.cpp
    - libcxx/src/{error_category,exception,functional,future,hash,ios,ios.instantiations}.cpp
    - libcxx/src/{iostream,locale,memory,mutex,mutex_destructor,new_helpers,optional,random}.cpp
    - libcxx/src/{shared_mutex,stdexcept,string,system_error,thread,variant,vector}.cpp
    - libcxx/src/{bind,verbose_abort}.cpp
libcxx_with_wide_characters: &wide
  <<: *libcxx
  when: [windows]
  copts: [-D_LIBCPP_BUILDING_LIBRARY, -DLIBCXX_BUILDING_LIBCXXABI,
          -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES]
libcxx_on_windows:
  <<: *wide
  files: ["libcxx/src/support/win32/{locale_win32,support,thread_win32}.cpp"]

libcxxabi: &libcxxabi
  source: llvm
  component: runtime
  when: [builtin]
  copts: [-D_LIBCPP_BUILDING_LIBRARY, -D_LIBCXXABI_BUILDING_LIBRARY,
          -D_LIBCXXABI_DISABLE_VISIBILITY_ANNOTATIONS, -DLIBCXXABI_NON_DEMANGLING_TERMINATE]
  includes: [libcxx/src]
  files:
    - libcxxabi/src/{abort_message,cxa_aux_runtime,cxa_default_handlers,cxa_guard,cxa_handlers}.cpp
    - libcxxabi/src/{cxa_noexception,cxa_virtual}.cpp
    - libcxxabi/src/stdlib_{exception,new_delete,stdexcept}.cpp
libcxxabi_on_elf:
  {<<: *libcxxabi, when: [builtin, elf], files: [libcxxabi/src/cxa_thread_atexit.cpp]}

compiler_builtins: &builtins
  source: llvm
  component: runtime
  when: [builtin]
  optimize: speed
  copts: [-fno-builtin, -DVISIBILITY_HIDDEN, -DCOMPILER_RT_HAS_FLOAT16]
  files:
    - compiler-rt/lib/builtins/{ashlti3,ashrti3,lshrti3,multi3,floattidf,floatuntidf,floattisf,floatuntisf}.c
    - compiler-rt/lib/builtins/{divti3,modti3,udivti3,umodti3,udivmodti4,muloti4,int_util}.c
    - compiler-rt/lib/builtins/{divsc3,divdc3,mulsc3,muldc3,powisf2,powidf2,emutls}.c
    - compiler-rt/lib/builtins/{extendhfsf2,truncsfhf2,truncdfhf2}.c
    - compiler-rt/lib/builtins/{addtf3,subtf3,multf3,divtf3,comparetf2,fp_mode}.c
    - compiler-rt/lib/builtins/{extendsftf2,extenddftf2,trunctfsf2,trunctfdf2}.c
    - compiler-rt/lib/builtins/{fix,fixuns}tf{si,di}.c
    - compiler-rt/lib/builtins/{float,floatun}{si,di}tf.c
compiler_builtins_on_armv7:
  <<: *builtins
  when: [builtin, armv7]
  files:
    - compiler-rt/lib/builtins/arm/aeabi_{div0.c,idivmod.S,ldivmod.S,uidivmod.S,uldivmod.S}
    - compiler-rt/lib/builtins/arm/aeabi_mem{cpy,move,set}.S
    - compiler-rt/lib/builtins/arm/{divmodsi4,divsi3,modsi3,udivmodsi4,udivsi3,umodsi3}.S
    - compiler-rt/lib/builtins/{ashldi3,ashrdi3,lshrdi3,divdi3,divmoddi4,udivmoddi4,mulodi4}.c
    - compiler-rt/lib/builtins/{fix,fixuns}{s,d}fdi.c
    - compiler-rt/lib/builtins/{float,floatun}di{s,d}f.c
compiler_builtins_on_x86_64:
  {<<: *builtins, when: [builtin, x86_64], files: [compiler-rt/lib/builtins/cpu_model/x86.c]}
compiler_builtins_on_windows:
  <<: *builtins
  when: [windows]
  uses: [mingw_runtime]
  files: [compiler-rt/lib/builtins/x86_64/chkstk.S]
mingw_runtime: {source: mingw-w64}

# Only ICU and the GPU delegate use RTTI.
libcxxabi_rtti:
  <<: *libcxxabi
  copts: [-frtti, -D_LIBCPP_BUILDING_LIBRARY, -D_LIBCXXABI_BUILDING_LIBRARY,
          -D_LIBCXXABI_DISABLE_VISIBILITY_ANNOTATIONS]
  files: ["libcxxabi/src/{private_typeinfo,stdlib_typeinfo}.cpp"]

no_demangler:
  {source: native, component: runtime, copts: [-std=gnu2x], files: [runtime/no_demangler.c]}

startup:
  source: native
  component: runtime
  when: [builtin, elf]
  always_link: true
  copts: [-std=gnu2x]
  files: [runtime/startup.c]
