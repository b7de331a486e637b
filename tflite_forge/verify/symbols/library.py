"""Checks one shared library against what it promises."""

from collections.abc import Sequence
from dataclasses import dataclass

from tflite_forge.verify.symbols.elf import Elf, read_elf
from tflite_forge.verify.symbols.findings import Report
from tflite_forge.verify.symbols.headers import Declarations
from tflite_forge.verify.symbols.java_class import NativeMethod
from tflite_forge.verify.symbols.platform_rules import check_platform

_LOWEST_ANDROID_API = 21
# Linkers and the JVM have their own conventions for these.
_ALWAYS_PERMITTED = {
    "JNI_OnLoad",
    "JNI_OnUnload",
    "_init",
    "_fini",
    "_end",
    "_edata",
    "__bss_start",
}


@dataclass(frozen=True)
class Promises:
    declarations: Declarations
    native_methods: Sequence[NativeMethod] = ()
    knows_all_classes: bool = True


def check_loadable(
    report: Report, file: str, data: bytes, arch: str | None = None, api: int | None = None
) -> Elf | None:
    """`api` is the lowest Android level that must load it, where that is known."""
    report.checked.append(file)
    try:
        elf = read_elf(data)
    except ValueError as error:
        report.add(file, "unreadable", "", f"is {error}")
        return None
    if arch and elf.arch != arch:
        report.add(file, "wrong-architecture", elf.arch, f"is built for {elf.arch}, not {arch}")
    if api or elf.is_android:
        api = max(api or elf.android_api or 0, _LOWEST_ANDROID_API)
    check_platform(report, file, elf, api)
    return elf


def check_exports(report: Report, file: str, exports: frozenset[str], promises: Promises) -> None:
    for name, header in promises.declarations.required.items():
        if name not in exports:
            report.add(
                file, "missing-export", name, f"does not export {name}, declared in {header}"
            )
    permitted = promises.declarations.permitted | _ALWAYS_PERMITTED
    for method in promises.native_methods:
        permitted.update(method.symbols)
        if exports.isdisjoint(method.symbols):
            symbol, java_name = method.symbols[0], f"{method.owner.replace('/', '.')}.{method.name}"
            report.add(file, "missing-export", symbol, f"does not export {symbol}, for {java_name}")
    if promises.declarations.broken:
        report.notes.append(f"{file} was not checked for leaks, because of its broken headers.")
        return
    for name in exports - permitted:
        if promises.knows_all_classes or not name.startswith("Java_"):
            report.add(file, "leaked-symbol", name, f"exports {name}, which nothing declares")


def check_headers(report: Report, prefix: str, declarations: Declarations) -> None:
    for name, error in declarations.broken.items():
        report.add(prefix + name, "bad-header", name, f"does not compile on its own as C: {error}")
