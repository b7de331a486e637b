"""Each fault is put into a small real library or AAR, and must be reported."""

import io
import subprocess
import zipfile

import pytest
from support.cli import findings, forge, forge_json
from support.toolchain import shared_library

from tflite_forge.archives import zip_bytes
from tflite_forge.fetch.tools import fetch_tool

HEADER = """
#include <stdint.h>
#define TFL_CAPI_EXPORT __attribute__((visibility("default")))
TFL_CAPI_EXPORT int32_t Required(void);
int Permitted(void);
static inline int Inline(void) { return 0; }
#ifdef __x86_64__
TFL_CAPI_EXPORT extern void OnlyOnIntel(void);
#endif
"""
SOUND = "int Required(void) { return 0; }"
JNI = "void Java_a_Thing_run_1it(void) {}"


@pytest.fixture
def headers(tmp_path):
    (tmp_path / "include").mkdir()
    (tmp_path / "include/api.h").write_text(HEADER)
    return tmp_path / "include"


@pytest.fixture
def library(tmp_path):
    libc = shared_library(tmp_path / "system/libc.so", "void malloc() {} void getrandom() {}")

    def library(source, *flags, **options):
        return shared_library(tmp_path / "lib.so", source, libc, *flags, **options)

    return library


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("java")
    sources = {
        "a/Thing": "package a; public class Thing { native void run_it(); long big = 1L << 40; }",
        "b/User": "package b; public class User { a.Thing[] things; }",
    }
    for name, text in sources.items():
        (folder / name).parent.mkdir()
        (folder / f"{name}.java").write_text(text)
    javac = fetch_tool("bazel") / "lib/jvm/bin/javac"
    subprocess.run([javac, *(f"{name}.java" for name in sources)], cwd=folder, check=True)
    return {name: {f"{name}.class": (folder / f"{name}.class").read_bytes()} for name in sources}


def write_aar(path, namespace, classes=None, **libraries):
    entries = {"AndroidManifest.xml": f'<manifest package="{namespace}"/>'.encode()}
    entries["classes.jar"] = zip_bytes(classes or {})
    for abi, library in libraries.items():
        entries[f"jni/{abi.replace('arm64', 'arm64-v8a')}/lib.so"] = library.read_bytes()
    path.write_bytes(zip_bytes(entries))
    return path


def rewritten(aar, change):
    with zipfile.ZipFile(aar) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    aar.write_bytes(zip_bytes(change(entries)))


def test_a_sound_library_passes(library, headers):
    source = SOUND + "void* malloc(unsigned long); void* Permitted(void) { return malloc(1); }"
    assert findings(library(source), headers=headers, exits=0) == set()


def test_every_fault_is_reported_at_once(library, headers, tmp_path):
    runtime = shared_library(tmp_path / "system/libc++_shared.so", "")
    source = """
    void _ZN6google8protobuf5StrayEv(void), eglGetError(void), getrandom(void);
    void Leaked(void) { _ZN6google8protobuf5StrayEv(); eglGetError(); getrandom(); }
    """
    assert findings(
        library(source, runtime, pages="-Wl,-z,max-page-size=4096"), headers=headers
    ) >= {
        ("missing-export", "Required"),
        ("leaked-symbol", "Leaked"),
        ("bad-import", "_ZN6google8protobuf5StrayEv"),
        ("bad-import", "eglGetError"),
        ("bad-import", "getrandom"),
        ("bad-dependency", "libc++_shared.so"),
        ("bad-alignment", "LOAD"),
    }


def test_headers_are_read_as_the_targets_preprocessor_sees_them(tmp_path, headers):
    intel = shared_library(tmp_path / "lib.so", SOUND, triple="x86_64-linux-gnu")
    said = forge("verify-symbols", "--path", intel, "--headers", headers, exits=1).stdout
    assert "does not export OnlyOnIntel, declared in api.h" in said


def test_a_header_that_does_not_compile_alone(library, headers):
    (headers / "bad.h").write_text('#include "left_out.h"')
    assert findings(library(SOUND), headers=headers) == {("bad-header", "bad.h")}


def test_a_relro_that_ends_inside_a_page(library, tmp_path):
    script = tmp_path / "layout.ld"
    script.write_text("""SECTIONS {
      . = SIZEOF_HEADERS; .text : { *(.text*) } :text
      . = ALIGN(0x4000); .dynamic : { *(.dynamic) } :data :dynamic :relro
      .data : { *(.data) } :data
    } PHDRS { text PT_LOAD FILEHDR PHDRS; data PT_LOAD; dynamic PT_DYNAMIC; relro 0x6474e552; }""")
    assert findings(library("int written = 1;", f"-Wl,-T,{script}")) == {("bad-alignment", "RELRO")}


@pytest.mark.parametrize("name", ["x.aar", "x.so"])
def test_an_lfs_pointer(tmp_path, name):
    (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1\n")
    assert "Git LFS pointer" in forge("verify-symbols", "--path", tmp_path / name, exits=1).stdout


def test_files_that_are_cut_short(library, tmp_path):
    aar = write_aar(tmp_path / "x.aar", "x")
    for path in (library(SOUND), aar):
        path.write_bytes(path.read_bytes()[:150])
        assert findings(path) == {("unreadable", "")}


def test_one_bad_abi_of_two(classes, library, tmp_path):
    intel = shared_library(
        tmp_path / "intel.so",
        "",
        triple="x86_64-linux-android21",
        pages="-Wl,-z,max-page-size=4096",
    )
    aar = write_aar(tmp_path / "x.aar", "x", classes["a/Thing"], arm64=library(JNI), x86_64=intel)
    report = forge_json("verify-symbols", "--path", aar, exits=1)
    assert {each["file"] for each in report["findings"]} == {f"{aar}!jni/x86_64/lib.so"}
    assert findings(aar) >= {("missing-export", "Java_a_Thing_run_1it"), ("bad-alignment", "LOAD")}


def test_a_library_in_the_wrong_abi_folder(library, tmp_path):
    aar = write_aar(tmp_path / "x.aar", "x", x86_64=library(""))
    assert findings(aar) == {("wrong-architecture", "aarch64")}


def test_a_set_of_aars(classes, library, tmp_path):
    thing = write_aar(tmp_path / "thing.aar", "a", classes["a/Thing"], arm64=library(JNI))
    user = write_aar(tmp_path / "user.aar", "b", classes["b/User"])
    assert findings(thing, user, exits=0) == set()
    assert findings(user) == {("bad-class", "a.Thing")}

    intel = shared_library(tmp_path / "intel.so", JNI, triple="x86_64-linux-android21")
    twin = write_aar(tmp_path / "twin.aar", "a", classes["a/Thing"], x86_64=intel)
    assert findings(thing, twin) == {
        ("bad-set", each) for each in ("a", "a.Thing", "arm64-v8a", "x86_64")
    }


def test_an_api_half_holds_no_implementation(android_copy):
    forge("package-aar", "--out", android_copy)
    api, core = (android_copy / f"aar/tensorflow-lite{half}.aar" for half in ("-api", ""))
    with zipfile.ZipFile(core) as archive:
        native = {
            name: archive.read(name) for name in archive.namelist() if name.startswith("jni/")
        }
        jar = zipfile.ZipFile(io.BytesIO(archive.read("classes.jar")))
    implementation = {
        "libs/more.jar": zip_bytes({"a.class": jar.read("org/tensorflow/lite/Interpreter.class")})
    }
    rewritten(api, lambda entries: entries | native | implementation)
    said = forge("verify-symbols", "--path", api, "--path", core, exits=1).stdout
    assert "is an API half, but holds native code" in said
    assert (
        "refers to org.tensorflow.lite.InterpreterImpl, from tensorflow-lite, not a dependency"
        in said
    )
