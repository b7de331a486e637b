"""Small real binaries, made with the pinned clang."""

import subprocess

from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.render.android_sysroot import sysroot_headers

PAGES_16K = "-Wl,-z,max-page-size=16384,-z,common-page-size=16384"


def llvm(tool, *arguments, source=None, check=True):
    command = [fetch_tool("clang") / f"bin/{tool}-19", *map(str, arguments)]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    assert not check or result.returncode == 0, result.stderr
    return result


def shared_library(path, source, *flags, triple="aarch64-linux-android21", pages=PAGES_16K):
    path.parent.mkdir(parents=True, exist_ok=True)
    common = [f"--target={triple}", "-shared", "-nostdlib", "-fPIC", "-fuse-ld=lld", "-w", pages]
    llvm(
        "clang",
        *common,
        f"-Wl,-soname,{path.name}",
        "-o",
        path,
        "-xc",
        "-",
        "-xnone",
        *flags,
        source=source,
    )
    return path


def android_header_flags(folder, arch):
    for name, text in sysroot_headers(arch).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    search = [f"-isystem{folder / part}" for part in ("overlay", "musl")]
    return [f"--target={arch}-linux-android21", "-D_GNU_SOURCE", "-nostdlibinc", *search]


def exported_symbols(library):
    return set(llvm("llvm-nm", "-D", "--defined-only", "-j", library).stdout.split())
