"""Checks one library against what it promises."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tflite_forge.verify.symbols.binary import Binary
from tflite_forge.verify.symbols.findings import Library, Report
from tflite_forge.verify.symbols.headers import Declarations
from tflite_forge.verify.symbols.java_class import NativeMethod
from tflite_forge.verify.symbols.platform_rules import check_platform
from tflite_forge.verify.symbols.reader import read_binaries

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
    report: Report,
    file: str,
    data: bytes,
    *,
    platform: str | None = None,
    arches: Collection[str] = (),
    api: int | None = None,
) -> dict[str, Binary]:
    """Returns each architecture under the name that findings give it; none if it is unreadable."""
    report.checked.append(file)
    try:
        binaries = read_binaries(data)
    except ValueError as error:
        report.add(file, "unreadable", "", f"is {error}")
        return {}
    found = sorted({binary.arch for binary in binaries})
    if arches and found != sorted(arches):
        message = f"is built for {', '.join(found)}, not {', '.join(sorted(arches))}"
        report.add(file, "wrong-architecture", " ".join(found), message)
    named = {f"{file}[{each.arch}]" if len(binaries) > 1 else file: each for each in binaries}
    for name, binary in named.items():
        report.libraries.append(Library(name, binary.platform, binary.arch, sorted(binary.exports)))
        # An Android library that needs no libc has no mark of its platform.
        if platform not in (None, binary.platform, binary.platform.replace("linux", "android")):
            message = f"is built for {binary.platform}, not {platform}"
            report.add(name, "wrong-platform", binary.platform, message)
        check_platform(report, name, binary, api)
    return named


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
