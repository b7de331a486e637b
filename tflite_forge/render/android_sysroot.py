"""The built-in Android sysroot. native/android/sysroot.yaml says what is in it."""

import re
from dataclasses import dataclass
from functools import cache

import msgspec

from tflite_forge.fetch.sources import fetch_source
from tflite_forge.files import fingerprint_of
from tflite_forge.locations import NATIVE
from tflite_forge.render.layout import OUTPUTS, PACKAGE
from tflite_forge.render.package import Package
from tflite_forge.render.stubs import add_stub, stub_folder
from tflite_forge.target import Arch, Target

_OVERLAY = NATIVE / "android/include"


class SysrootLists(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    headers: tuple[str, ...]
    removed_macros: tuple[str, ...]
    imports: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Sysroot:
    copts: list[str]
    linkopts: list[str]
    stubs: list[str]


@cache
def sysroot_lists() -> SysrootLists:
    return msgspec.yaml.decode((NATIVE / "android/sysroot.yaml").read_bytes(), type=SysrootLists)


def add_android_sysroot(package: Package, target: Target) -> Sysroot:
    headers = sysroot_headers(target.arch)
    # Named by its content, like the folders under src/, so no header is listed as an input.
    folder = f"sysroots/{target.arch}-{fingerprint_of(headers)}"
    for name, text in headers.items():
        package.add_file(f"{folder}/{name}", text)
    imports = sysroot_lists().imports.items()
    stubs = [add_stub(package, target, f"lib{name}.so", symbols) for name, symbols in imports]
    return Sysroot(
        copts=["-nostdlibinc", *(f"-isystem{PACKAGE}/{folder}/{p}" for p in ("overlay", "musl"))],
        linkopts=[f"-L{OUTPUTS}/{stub_folder(target)}"],
        stubs=stubs,
    )


def sysroot_headers(arch: Arch) -> dict[str, str]:
    patterns = "|".join(name.replace("*", r"\w*") for name in sysroot_lists().removed_macros)
    removed = re.compile(rf"(?m)^#define\s+(?:{patterns})\b(?:.*\\\n)*.*\n")
    allowed = {f"{name}.h" for name in sysroot_lists().headers}
    return {
        f"musl/{name}": removed.sub("", text)
        for name, text in musl_headers(arch).items()
        if name in allowed or name.startswith("bits/")
    } | {
        f"overlay/{path.relative_to(_OVERLAY)}": path.read_text()
        for path in sorted(_OVERLAY.rglob("*.h"))
    }


@cache
def musl_headers(arch: Arch) -> dict[str, str]:
    """What musl's `make install-headers` would install."""
    musl = fetch_source("musl")
    own = musl / "arch" / arch
    headers = {
        path.relative_to(root).as_posix(): path.read_text()
        for root, pattern in (
            (musl / "include", "**/*.h"),
            (musl / "arch/generic", "bits/*.h"),
            (own, "bits/*.h"),
        )
        for path in sorted(root.glob(pattern))
    }
    types = (own / "bits/alltypes.h.in").read_text() + (musl / "include/alltypes.h.in").read_text()
    headers["bits/alltypes.h"] = re.sub(
        r"(?m)^(TYPEDEF|STRUCT|UNION) +(.*);$", _guarded_type, types
    )
    calls = (own / "bits/syscall.h.in").read_text()
    headers["bits/syscall.h"] = calls + calls.replace("__NR_", "SYS_")
    return headers


def _guarded_type(line: re.Match[str]) -> str:
    keyword, rest = line[1].lower(), line[2]
    name = rest.split()[-1] if keyword == "typedef" else f"{keyword}_{rest.split()[0]}"
    return (
        f"#if defined(__NEED_{name}) && !defined(__DEFINED_{name})\n"
        f"{keyword} {rest};\n#define __DEFINED_{name}\n#endif"
    )
