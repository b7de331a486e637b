"""Rewrites data/android_symbols.json: what libc, libm and libdl offer, and from which API level.

libc's list comes from the pinned Android 10 library. libm is not in that source, so its list is
the standard functions in musl's headers.
"""

import re

import lief

from scripts.regenerate_index import one_entry_per_line
from tflite_forge.bundled_data import DATA
from tflite_forge.fetch.sources import fetch_source
from tflite_forge.verify.models.runner import BIONIC_FOLDER
from tflite_forge.verify.symbols.elf import version_of
from tflite_forge.verify.symbols.platform_rules import ANDROID_SYMBOLS_NAME

LEVELS = {"LIBC": 21, "LIBC_N": 24, "LIBC_O": 26, "LIBC_P": 28, "LIBC_Q": 29}
# Versions began with API 23, so LIBC also covers that level. These are the ones that compilers
# and C++ runtimes bring in unasked.
ADDED_IN_23 = ["stdin", "stdout", "stderr", "__cxa_thread_atexit_impl", "__register_atfork"]
LIBDL = ["android_dlopen_ext", "dl_iterate_phdr", "dladdr", "dlclose", "dlerror", "dlopen", "dlsym"]
ONLY_IN_MUSL = re.compile(r"__.*|(exp10|pow10)[fl]?")


def musl_functions(header: str) -> list[str]:
    text = (fetch_source("musl") / "include" / header).read_text()
    names = re.findall(r"(?m)^(?:long |double|float|int|void)[\w ]*[ *](\w+)\(", text)
    return [name for name in names if not ONLY_IN_MUSL.fullmatch(name)]


def main() -> None:
    library = lief.ELF.parse(fetch_source("android-runtime") / BIONIC_FOLDER / "libc.so")
    assert library
    libc = {
        str(symbol.name): LEVELS[version]
        for symbol in library.dynamic_symbols
        if symbol.shndx and (version := version_of(symbol))
        if version in LEVELS and version != symbol.name
    } | dict.fromkeys(ADDED_IN_23, 23)
    libm = dict.fromkeys(musl_functions("math.h") + musl_functions("fenv.h"), 21)
    libm |= dict.fromkeys(musl_functions("complex.h"), 23)
    tables = {"libc.so": libc, "libdl.so": dict.fromkeys(LIBDL, 21), "libm.so": libm}
    text = one_entry_per_line({name: dict(sorted(each.items())) for name, each in tables.items()})
    (DATA / ANDROID_SYMBOLS_NAME).write_bytes(text)


if __name__ == "__main__":
    main()
