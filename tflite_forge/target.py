"""A target platform, and the libraries built for it."""

from typing import Literal

import msgspec

Component = Literal["core", "flex", "gpu"]
Os = Literal["android", "linux", "windows", "macos", "ios"]
Arch = Literal["aarch64", "x86_64", "armv7", "x86"]
ToolchainKind = Literal["builtin", "ndk", "xcode"]
BinaryFormat = Literal["elf", "pe", "macho"]

ANDROID_ABIS: dict[Arch, str] = {
    "aarch64": "arm64-v8a",
    "x86_64": "x86_64",
    "armv7": "armeabi-v7a",
    "x86": "x86",
}
APPLE_ARCHES: dict[Arch, str] = {"aarch64": "arm64", "x86_64": "x86_64"}
ARCHES: dict[Os, tuple[Arch, ...]] = {
    "android": tuple(ANDROID_ABIS),
    "linux": ("x86_64", "aarch64", "armv7"),
    "windows": ("x86_64",),
    "macos": tuple(APPLE_ARCHES),
    "ios": tuple(APPLE_ARCHES),
}
LOWEST_APPLE_VERSIONS: dict[Os, str] = {"macos": "11.0", "ios": "14.0"}

_FORMATS: dict[Os, BinaryFormat] = {"windows": "pe", "macos": "macho", "ios": "macho"}
_EXTENSIONS: dict[BinaryFormat, str] = {"elf": "so", "pe": "dll", "macho": "dylib"}
_JNI_LIBRARIES = {"core": "jni", "flex": "flex_jni", "gpu": "gpu_jni"}
_C_LIBRARIES = {"core": "c", "flex": "flex", "gpu": "gpu_delegate"}
_ANDROID_TRIPLES = {
    "aarch64": "aarch64-linux-android",
    "x86_64": "x86_64-linux-android",
    "armv7": "armv7a-linux-androideabi",
    "x86": "i686-linux-android",
}


class Target(msgspec.Struct, frozen=True, kw_only=True):
    """One resolved row of the matrix."""

    name: str
    os: Os
    arch: Arch
    simulator: bool = False
    api: int | None = None  # the lowest Android API level
    toolchain: ToolchainKind = "builtin"
    jni: bool = False
    copts: tuple[str, ...] = ()
    linkopts: tuple[str, ...] = ()
    size_budget: dict[Component, int] = {}  # the most bytes that each library may take

    @property
    def format(self) -> BinaryFormat:
        return _FORMATS.get(self.os, "elf")

    @property
    def platform(self) -> str:
        """What a binary must be marked for. A simulator's differs from its device's."""
        return f"{self.os}-simulator" if self.simulator else self.os

    @property
    def triple(self) -> str:
        if self.os == "android":
            return f"{_ANDROID_TRIPLES[self.arch]}{self.api}"
        if self.os == "windows":
            return f"{self.arch}-w64-windows-gnu"
        if self.format == "macho":
            system = f"{self.os}{LOWEST_APPLE_VERSIONS[self.os]}{'-simulator' * self.simulator}"
            return f"{APPLE_ARCHES.get(self.arch, self.arch)}-apple-{system}"
        return "armv7a-linux-gnueabihf" if self.arch == "armv7" else f"{self.arch}-linux-gnu"

    def library_name(self, component: Component) -> str:
        suffixes = _JNI_LIBRARIES if self.jni or self.os == "android" else _C_LIBRARIES
        return f"libtensorflowlite_{suffixes[component]}.{_EXTENSIONS[self.format]}"

    def import_library_name(self, component: Component) -> str | None:
        """What a Windows linker needs in place of the DLL."""
        return f"tensorflowlite_{_C_LIBRARIES[component]}.lib" if self.os == "windows" else None
