"""Link stubs: libraries with names but no code, for system libraries that the host lacks."""

import re
from collections.abc import Iterable

from tflite_forge import templating
from tflite_forge.fetch.sources import fetch_source
from tflite_forge.render.layout import OUTPUTS, PACKAGE
from tflite_forge.render.package import Package
from tflite_forge.target import Target

# For each header of libglvnd: the library's name on Android and on Linux.
_GRAPHICS = {
    "EGL/egl.h": {"android": "libEGL.so", "linux": "libEGL.so.1"},
    "GLES3/gl32.h": {"android": "libGLESv3.so", "linux": "libGLESv2.so.2"},
}


def stub_folder(target: Target) -> str:
    return f"stubs/{target.os}-{target.arch}"


def add_stub(package: Package, target: Target, soname: str, symbols: Iterable[str]) -> str:
    text = templating.render("bazel/stub.ifs.j2", soname=soname, symbols=symbols)
    listing = package.add_file(f"stubs/{soname}.ifs", text)
    stub = f"{stub_folder(target)}/{soname}"
    package.add_rule(
        "forge_generate",
        f"{stub}.stub",
        command=[
            f"{package.use_tool('clang')}/bin/llvm-ifs-19",
            f"--target={target.arch}-linux",
            f"--output-elf={OUTPUTS}/{stub}",
            f"{PACKAGE}/{listing}",
        ],
        inputs=[listing],
        outs=[stub],
    )
    return stub


def add_graphics_stubs(package: Package, target: Target) -> tuple[list[str], list[str]]:
    """Returns the stubs, and the flags that link EGL and OpenGL ES, or Metal."""
    if target.format == "macho":
        frameworks = ("CoreFoundation", "Foundation", "Metal")
        return [], ["-lobjc", *(f"-Wl,-framework,{name}" for name in frameworks)]
    flags = [f"-l:{names[target.os]}" for names in _GRAPHICS.values()]
    if target.toolchain == "ndk":
        return [], flags
    stubs = []
    for header, names in _GRAPHICS.items():
        text = (fetch_source("libglvnd") / "include" / header).read_text()
        symbols = re.findall(r"APIENTRY (e?gl\w+) \(", text)
        stubs.append(add_stub(package, target, names[target.os], symbols))
    return stubs, [f"-L{OUTPUTS}/{stub_folder(target)}", *flags]
