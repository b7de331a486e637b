"""The compiler and its flags for one target."""

from dataclasses import dataclass, field
from pathlib import Path

from tflite_forge.config.ndk import ndk_revision, ndk_tools
from tflite_forge.render import layout
from tflite_forge.render.android_sysroot import add_android_sysroot
from tflite_forge.render.objects import changeable_headers
from tflite_forge.render.package import Package
from tflite_forge.target import Target

CLANG = "bin/clang-19"
_COPTS = [
    "-no-canonical-prefixes", "-w", "-DNDEBUG", "-fPIC", "-fvisibility=hidden",
    "-ffunction-sections", "-fdata-sections", "-faddrsig", "-fno-math-errno",
    "-fno-unwind-tables", "-fno-asynchronous-unwind-tables",
]  # fmt: skip
_CXXOPTS = ["-std=c++17", "-fno-exceptions", "-fno-rtti", "-fvisibility-inlines-hidden"]
_LINKOPTS = [
    "-no-canonical-prefixes", "-fuse-ld=lld", "-Wl,--gc-sections,--icf=all,-O2,--strip-all",
    "-Wl,--no-undefined,--as-needed,-Bsymbolic,--build-id=sha1", "-Wl,-z,relro,-z,now",
    "-Wl,--error-limit=0,-z,start-stop-visibility=hidden",
]  # fmt: skip
_ANDROID_LINKOPTS = [
    "-Wl,-z,max-page-size=16384,-z,common-page-size=16384",
    # Unwinders before API 29 cannot read code that has a segment of its own.
    "-Wl,--no-rosegment",
    *("-lc", "-lm", "-ldl", "-llog"),
]


@dataclass(frozen=True)
class Toolchain:
    """Paths are relative to the workspace root."""

    compiler: str
    copts: list[str]
    cxxopts: list[str]
    linkopts: list[str]
    inputs: list[str] = field(default_factory=list)
    link_inputs: list[str] = field(default_factory=list)


def add_toolchain(package: Package, target: Target, ndk: Path | None) -> Toolchain:
    toolchain = _ndk(package, target, ndk) if ndk else _builtin(package, target)
    package.add_rule(
        "forge_toolchain",
        f"{target.name}/toolchain",
        compiler=toolchain.compiler,
        copts=toolchain.copts,
        cxxopts=toolchain.cxxopts,
        linkopts=[*toolchain.linkopts, *target.linkopts],
        inputs=toolchain.inputs,
        link_inputs=toolchain.link_inputs,
    )
    return toolchain


def _builtin(package: Package, target: Target) -> Toolchain:
    clang = package.use_tool("clang")
    package.use_source("llvm")
    runtime_headers = [
        ("native", "libcxx"), ("llvm", "libcxx/include"), ("llvm", "libcxxabi/include"),
    ]  # fmt: skip
    cxxopts = [f"-isystem{path}" for each in runtime_headers for path in layout.search_path(*each)]
    inputs = [label for each in runtime_headers for label in changeable_headers(*each)]
    common = [f"--target={target.triple}"]
    copts = ["-mno-outline-atomics"] if target.arch == "aarch64" else []
    linkopts = ["-nostdlib", f"--ld-path={clang}/bin/ld.lld"]
    stubs = []
    if target.os == "android":
        sysroot = add_android_sysroot(package, target)
        copts += sysroot.copts
        linkopts += sysroot.linkopts + _ANDROID_LINKOPTS
        stubs = sysroot.stubs
    else:
        glibc = package.use_tool(f"glibc-{target.arch}")
        common.append(f"--sysroot={glibc}/{target.arch}-conda-linux-gnu/sysroot")
        linkopts += ["-lpthread", "-lm", "-ldl", "-lrt", "-lc"]
    return Toolchain(
        compiler=f"{clang}/{CLANG}",
        copts=common + _COPTS + copts,
        cxxopts=[*_CXXOPTS, "-nostdinc++", *cxxopts],
        linkopts=common + _LINKOPTS + linkopts,
        inputs=inputs,
        link_inputs=stubs,
    )


def _ndk(package: Package, target: Target, ndk: Path) -> Toolchain:
    folder = f"tools/ndk-{ndk_revision(ndk)}"
    package.links[folder] = ndk_tools(ndk)
    common = [f"--target={target.triple}"]
    runtime = ["--driver-mode=g++", "-static-libstdc++"]
    return Toolchain(
        compiler=f"{layout.PACKAGE}/{folder}/bin/clang",
        copts=common + _COPTS,
        cxxopts=_CXXOPTS,
        linkopts=common + runtime + _LINKOPTS + _ANDROID_LINKOPTS,
    )
