"""A target platform, and the libraries built for it."""

from typing import Literal

import msgspec

Component = Literal["core", "flex", "gpu"]
Os = Literal["android", "linux"]
Arch = Literal["aarch64", "x86_64", "armv7", "x86"]

ANDROID_ABIS: dict[Arch, str] = {
    "aarch64": "arm64-v8a",
    "x86_64": "x86_64",
    "armv7": "armeabi-v7a",
    "x86": "x86",
}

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
    api: int | None = None  # the lowest Android API level
    toolchain: Literal["builtin", "ndk"] = "builtin"
    jni: bool = False
    copts: tuple[str, ...] = ()
    linkopts: tuple[str, ...] = ()
    size_budget: dict[Component, int] = {}  # the most bytes that each library may take

    @property
    def triple(self) -> str:
        if self.os == "android":
            return f"{_ANDROID_TRIPLES[self.arch]}{self.api}"
        return f"{self.arch}-linux-gnu"

    def library_name(self, component: Component) -> str:
        suffixes = _JNI_LIBRARIES if self.jni or self.os == "android" else _C_LIBRARIES
        return f"libtensorflowlite_{suffixes[component]}.so"
