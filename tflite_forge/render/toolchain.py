"""The compiler and its flags for one target."""

from dataclasses import dataclass

from tflite_forge.config.kit import Kit
from tflite_forge.render import layout
from tflite_forge.render.objects import changeable_headers
from tflite_forge.render.package import Package
from tflite_forge.render.systems import ANDROID_LINKOPTS, System, add_system
from tflite_forge.target import BinaryFormat, Target

CLANG = "bin/clang-19"
_COPTS = [
    "-no-canonical-prefixes", "-w", "-DNDEBUG", "-fPIC", "-fvisibility=hidden",
    "-ffunction-sections", "-fdata-sections", "-faddrsig", "-fno-math-errno",
    "-fno-unwind-tables", "-fno-asynchronous-unwind-tables",
]  # fmt: skip
# C++23, by the name that NDK r25 knows too.
_CXXOPTS = ["-std=c++2b", "-fno-exceptions", "-fno-rtti", "-fvisibility-inlines-hidden"]
_LINKOPTS: dict[BinaryFormat, list[str]] = {
    "elf": [
        "-Wl,--gc-sections,--icf=all,-O2,--strip-all",
        "-Wl,--no-undefined,--as-needed,-Bsymbolic,--build-id=sha1", "-Wl,-z,relro,-z,now",
        "-Wl,--error-limit=0,-z,start-stop-visibility=hidden",
    ],
    "pe": ["-Wl,--gc-sections,--icf=all,--strip-all,--no-insert-timestamp,--error-limit=0"],
    "macho": ["-Wl,-dead_strip,--icf=all,-x,-S,-headerpad_max_install_names,--error-limit=0"],
}  # fmt: skip
_LIBCXX_HEADERS = [("native", "libcxx"), ("llvm", "libcxx/include"), ("llvm", "libcxxabi/include")]


@dataclass(frozen=True)
class Toolchain:
    """Paths are relative to the workspace root."""

    compiler: str
    copts: list[str]
    cxxopts: list[str]
    linkopts: list[str]


def add_toolchain(package: Package, target: Target, kit: Kit | None) -> Toolchain:
    if kit and target.toolchain == "ndk":
        compiler, cxxopts = f"{package.use_kit(kit)}/bin/clang", _CXXOPTS
        system = System(linkopts=["--driver-mode=g++", "-static-libstdc++", *ANDROID_LINKOPTS])
        own_copts, own_linkopts, inputs = [], [], []
    else:
        clang = package.use_tool("clang")
        package.use_source("llvm")
        search = (path for each in _LIBCXX_HEADERS for path in layout.search_path(*each))
        compiler = f"{clang}/{CLANG}"
        cxxopts = [*_CXXOPTS, "-nostdinc++", *(f"-isystem{path}" for path in search)]
        system = add_system(package, target, kit)
        own_copts = ["-mno-outline-atomics"] if target.arch == "aarch64" else []
        linker = "ld64.lld" if target.format == "macho" else "ld.lld"
        own_linkopts = ["-nostdlib", f"--ld-path={clang}/bin/{linker}"]
        inputs = [label for each in _LIBCXX_HEADERS for label in changeable_headers(*each)]
    common = [f"--target={target.triple}", *system.common]
    linkopts = ["-no-canonical-prefixes", "-fuse-ld=lld", *_LINKOPTS[target.format], *own_linkopts]
    toolchain = Toolchain(
        compiler=compiler,
        copts=common + _COPTS + own_copts + system.copts,
        cxxopts=cxxopts,
        linkopts=common + linkopts + system.linkopts,
    )
    package.add_rule(
        "forge_toolchain",
        f"{target.name}/toolchain",
        compiler=toolchain.compiler,
        copts=toolchain.copts,
        cxxopts=toolchain.cxxopts,
        linkopts=[*toolchain.linkopts, *target.linkopts],
        library_linkopts=["-shared", *system.library_linkopts],
        program_linkopts=["-pie"] * (target.format == "elf") + system.program_linkopts,
        archiver=f"{package.use_tool('clang')}/bin/llvm-ar-19" if target.format == "pe" else None,
        inputs=inputs + system.inputs,
        link_inputs=system.link_inputs,
    )
    return toolchain
