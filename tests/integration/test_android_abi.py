"""The built-in sysroot has musl's headers, but its libraries run on bionic.

Everything that it offers is compared with the Rust libc crate, which is tested against the NDK.
"""

import contextlib
import json
import re

import pytest
from support.rust_libc import rust_libc
from support.toolchain import android_header_flags, llvm

from tflite_forge.render.android_sysroot import sysroot_lists
from tflite_forge.verify.symbols.platform_rules import android_symbols

IMPORTS = {name for names in sysroot_lists().imports.values() for name in names}

# The crate does not declare these, and neither does clang. Their signatures are fixed by POSIX, the
# C++ ABI or Android's documentation. Compare with bionic's own headers before adding one.
UNDECLARED_IN_RUST = {
    "__android_log_print", "__android_log_vprint", "__android_log_write", "__cxa_atexit",
    "__cxa_finalize", "__libc_init", "__sF", "fegetround", "fesetround", "getc", "getpagesize",
    "isdigit_l", "islower_l", "isupper_l", "isxdigit_l", "lgamma_r", "lgammaf_r", "mremap",
    "pthread_once", "rand", "sincos", "sincosf", "strtold_l", "strtoll_l", "strtoull_l",
    "vasprintf",
}  # fmt: skip
# Only pointers to these are used, or the compiler defines them.
OPAQUE = {
    "FILE",
    "DIR",
    "__locale_struct",
    "__va_list_tag",
    "__builtin_va_list",
    "__isoc_va_list",
    "va_list",
}
# The crate lacks these too. Sizes in bytes, which ours must not be below.
SIZES_ON_ANDROID = {
    "aarch64": {"pthread_once_t": 4, "__jmp_buf_tag": 256},
    "x86_64": {"pthread_once_t": 4, "__jmp_buf_tag": 88},
}
# bionic reads the low half of the register that we pass a small count in.
WIDER_ARGUMENTS = {"poll argument 1"}


@pytest.fixture(scope="module", params=["aarch64", "x86_64"])
def arch(request):
    return request.param


@pytest.fixture(scope="module")
def parse(arch, tmp_path_factory):
    flags = android_header_flags(tmp_path_factory.mktemp("sysroot"), arch)
    headers = [*sysroot_lists().headers, "xlocale", "sys/system_properties", "linux/futex", "float"]
    includes = "".join(f"#include <{name}.h>\n" for name in headers)

    def parse(source, *more):
        options = ["-fsyntax-only", "-w", "-ferror-limit=0", *more]
        return llvm("clang", *flags, *options, "-xc", "-", source=includes + source, check=False)

    return parse


@pytest.fixture(scope="module")
def declarations(parse):
    return json.loads(parse("", "-Xclang", "-ast-dump=json").stdout)["inner"]


@pytest.fixture(scope="module")
def prototypes(declarations):
    functions = (node for node in declarations if node["kind"] == "FunctionDecl")
    return {node["name"]: node for node in functions if node["name"] in IMPORTS}


def failures(parse, conditions):
    source = "".join(f'_Static_assert({test}, "@{name}@");\n' for name, test in conditions.items())
    errors = [line for line in parse(source).stderr.splitlines() if "error: " in line]
    return [found[1] if (found := re.search("@(.*)@", line)) else line for line in errors]


def test_every_import_is_in_api_21():
    for library in ("c", "m", "dl"):
        levels = android_symbols()[f"lib{library}.so"]
        assert [name for name in sysroot_lists().imports[library] if levels.get(name) != 21] == []


def test_every_constant_has_bionics_value(arch, parse):
    rust = rust_libc(arch)
    ours = set(re.findall(r"(?m)^#define (\w+) ", parse("", "-E", "-dM").stdout))
    conditions = {}
    for name in ours & rust.constants.keys():
        kind, expression = rust.constants[name]
        with contextlib.suppress(KeyError, SyntaxError, TypeError):
            cast = f"(unsigned long)({rust.c_type(kind)})"
            conditions[name] = f"{cast}({name}) == {cast}({rust.value(expression) % 2**64}UL)"
    assert len(conditions) > 800
    assert {"LC_ALL_MASK", "_SC_NPROCESSORS_ONLN", "O_CLOEXEC", "RTLD_NOLOAD"} < conditions.keys()
    assert failures(parse, conditions) == []


def test_every_type_that_an_import_takes_has_bionics_layout(arch, parse, declarations, prototypes):
    rust = rust_libc(arch)
    typedefs = {node["name"] for node in declarations if node["kind"] == "TypedefDecl"}
    spelled = " ".join(node["type"]["qualType"] for node in prototypes.values())
    used = {f"struct {name}" for name in re.findall(r"struct (\w+)", spelled)}
    used |= typedefs & set(re.findall(r"(?<!struct )\b\w+", spelled))
    conditions = {}
    for ours in used:
        name = ours.removeprefix("struct ")
        if name in OPAQUE:
            continue
        if name in SIZES_ON_ANDROID[arch]:
            conditions[name] = f"sizeof({ours}) >= {SIZES_ON_ANDROID[arch][name]}"
            continue
        theirs = rust.c_type(name)
        # musl ends some structs with spare room, which does no harm when the caller allocates.
        conditions[name] = f"sizeof({ours}) >= sizeof({theirs})"
        conditions[f"{name} alignment"] = f"_Alignof({ours}) >= _Alignof({theirs})"
        for is_public, field, _ in rust.structs.get(name, ()):
            member = re.sub(r"(st_.tim)e_nsec", r"\1.tv_nsec", field)
            if is_public and not field.startswith("_") and not name.startswith("pthread_"):
                conditions[f"{name}.{field}"] = (
                    f"__builtin_offsetof({ours}, {member})"
                    f" == __builtin_offsetof({theirs}, r_{field})"
                )
    assert {"stat.st_size", "dirent.d_name", "pthread_mutex_t"} < conditions.keys()
    assert failures(parse, conditions) == []


def test_every_import_is_called_as_bionic_defines_it(arch, parse, prototypes):
    rust = rust_libc(arch)
    conditions = {}

    def passed_alike(ours, theirs):
        theirs = rust.c_type(theirs)
        is_real = " == ".join(
            f"(__builtin_classify_type(*(__typeof__({t})*)0) == 8)" for t in (ours, theirs)
        )
        return f"sizeof({ours}) == sizeof({theirs}) && {is_real}"

    for name in IMPORTS - UNDECLARED_IN_RUST:
        if name not in rust.functions:
            # clang knows the functions of ISO C, and refuses a declaration that differs.
            conditions[name] = f"__has_builtin({name})"
            continue
        result, parameters = rust.functions[name]
        node = prototypes[name]
        ours = [
            each["type"]["qualType"]
            for each in node.get("inner", ())
            if each["kind"] == "ParmVarDecl"
        ]
        assert node.get("variadic", False) == ("..." in parameters), name
        for position, pair in enumerate(
            zip(ours, [p for p in parameters if p != "..."], strict=True)
        ):
            conditions[f"{name} argument {position}"] = passed_alike(*pair)
        if result != "!":
            arguments = ", ".join(f"*(__typeof__({each})*)0" for each in ours)
            conditions[f"{name} result"] = passed_alike(
                f"__typeof__(({name})({arguments}))", result
            )
    assert set(failures(parse, conditions)) == WIDER_ARGUMENTS


def test_long_double_has_128_bits(parse):
    assert failures(parse, {"mantissa": "LDBL_MANT_DIG == 113"}) == []


def test_the_check_can_fail(parse):
    assert failures(parse, {"musl's value": "_SC_PAGESIZE == 30"}) == ["musl's value"]
