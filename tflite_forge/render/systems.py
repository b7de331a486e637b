"""What each operating system adds to the built-in toolchain: its headers and libraries."""

from dataclasses import dataclass, field

from tflite_forge.config.kit import Kit
from tflite_forge.render import layout
from tflite_forge.render.android_sysroot import add_android_sysroot
from tflite_forge.render.objects import changeable_headers
from tflite_forge.render.package import Package
from tflite_forge.target import LOWEST_APPLE_VERSIONS, Target

ANDROID_LINKOPTS = [
    "-Wl,-z,max-page-size=16384,-z,common-page-size=16384",
    # Unwinders before API 29 cannot read code that has a segment of its own.
    "-Wl,--no-rosegment",
    *("-lc", "-lm", "-ldl", "-llog"),
]
# The files of the 32-bit ARM glibc, by the names that the loader knows them by.
ARMV7_GLIBC = {
    "libpthread.so.0": "lib/libpthread-2.31.so",
    "libm.so.6": "lib/libm-2.31.so",
    "libdl.so.2": "lib/libdl-2.31.so",
    "librt.so.1": "lib/librt-2.31.so",
    "libc.so.6": "lib/libc-2.31.so",
    "ld-linux-armhf.so.3": "lib/ld-2.31.so",
}
_STARTUP_OBJECTS = ("Scrt1.o", "crti.o", "crtn.o")
_WINDOWS_DEFINES = (
    "TFLITE_MMAP_DISABLED", "_WIN32_WINNT=0x0A00", "__USE_MINGW_ANSI_STDIO=0", "_USE_MATH_DEFINES",
    "NOGDI", "NOMINMAX", "WIN32_LEAN_AND_MEAN", "TFL_COMPILE_LIBRARY",
    "ABSL_FORCE_THREAD_IDENTITY_MODE=2",
)  # fmt: skip


@dataclass(frozen=True)
class System:
    common: list[str] = field(default_factory=list)  # for compiling and linking alike
    copts: list[str] = field(default_factory=list)
    linkopts: list[str] = field(default_factory=list)
    library_linkopts: list[str] = field(default_factory=list)
    program_linkopts: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    link_inputs: list[str] = field(default_factory=list)


def add_system(package: Package, target: Target, sdk: Kit | None) -> System:
    if target.os == "android":
        sysroot = add_android_sysroot(package, target)
        linkopts = sysroot.linkopts + ANDROID_LINKOPTS
        return System(copts=sysroot.copts, linkopts=linkopts, link_inputs=sysroot.stubs)
    if target.os == "windows":
        return _windows(package)
    if target.format == "macho":
        return _apple(package, target, sdk)
    return _linux_armv7(package) if target.arch == "armv7" else _linux(package, target)


def _linux(package: Package, target: Target) -> System:
    root = f"{package.use_tool(f'glibc-{target.arch}')}/{target.arch}-conda-linux-gnu/sysroot"
    return System(
        common=[f"--sysroot={root}"],
        linkopts=["-lpthread", "-lm", "-ldl", "-lrt", "-lc"],
        program_linkopts=[f"{root}/usr/lib64/{name}" for name in _STARTUP_OBJECTS],
    )


def _linux_armv7(package: Package) -> System:
    shared, static = package.use_source("glibc-armv7"), package.use_source("glibc-armv7-dev")
    package.use_source("linux-headers-armv7")
    folders = [("glibc-armv7-dev", "include"), ("linux-headers-armv7", "include")]
    search = (f"-isystem{path}" for each in folders for path in layout.search_path(*each))
    return System(
        # The hard-float ABI promises no NEON. XNNPACK finds it at run time.
        copts=["-mfpu=vfpv3-d16", "-mthumb", "-D_FILE_OFFSET_BITS=64", "-nostdlibinc", *search],
        linkopts=[
            *(f"{shared}/{path}" for path in ARMV7_GLIBC.values()),
            f"{static}/lib/libc_nonshared.a",
        ],
        program_linkopts=[f"{static}/lib/{name}" for name in _STARTUP_OBJECTS],
        inputs=list(changeable_headers(*folders[0])),
    )


def _windows(package: Package) -> System:
    root = f"{package.use_tool('mingw')}/x86_64-w64-mingw32/sysroot/usr"
    overlay = ("native", "windows/include")
    # MinGW's and Abseil's headers include these from winpthreads. We use Windows's own threads.
    # pthreadpool asks for alloca.h, whose macro MinGW has in stdlib.h.
    for name in ("pthread", "pthread_signal", "pthread_time", "pthread_unistd", "alloca"):
        package.add_file(f"sysroots/empty/{name}.h", "")
    libraries = ("mingw32", "mingwex", "ucrt", "shlwapi", "advapi32", "kernel32")
    return System(
        copts=[
            *(f"-I{path}" for path in layout.search_path(*overlay)),
            *(
                "-nostdlibinc",
                f"-idirafter{root}/include",
                f"-idirafter{layout.PACKAGE}/sysroots/empty",
            ),
            *(f"-D{define}" for define in _WINDOWS_DEFINES),
            # Windows cannot walk a stack, as longjmp does, without these.
            "-fasynchronous-unwind-tables",
        ],
        linkopts=[f"-L{root}/lib", *(f"-l{name}" for name in libraries)],
        library_linkopts=[f"{root}/lib/dllcrt2.o"],
        program_linkopts=[f"{root}/lib/crt2.o"],
        inputs=list(changeable_headers(*overlay)),
    )


def _apple(package: Package, target: Target, sdk: Kit | None) -> System:
    lowest = LOWEST_APPLE_VERSIONS[target.os]
    versions = f"-Wl,-platform_version,{target.platform},{lowest},{sdk.version if sdk else lowest}"
    if sdk:
        root = package.use_kit(sdk)
        return System(common=["-isysroot", root], linkopts=[versions, "-lSystem"])
    root = package.use_source("macos-libc")
    return System(
        copts=["-nostdlibinc", f"-idirafter{root}/include/any-macos-any"],
        linkopts=[versions, f"{root}/darwin/libSystem.tbd"],
    )
