"""Each fault is put into a small real Windows or Apple library, or a package of them."""

import plistlib

import pytest
from support.cli import findings, forge
from support.toolchain import llvm, shared_library

HEADER = '__attribute__((visibility("default"))) void Create(void), Delete(void);'
BOTH = "void Create(void) {} void Delete(void) {}"
DEVICE, SIMULATOR = "arm64-apple-ios14", "arm64-apple-ios14-simulator"
CSHARP = """class Native {
#if UNITY_ANDROID && !UNITY_EDITOR
    const string Library = "libthing_jni";
#else
    const string Library = "libthing";
#endif
    [DllImport(Library)] static extern void Create();
    [DllImport(Library, EntryPoint = "Delete")] static extern void Free();
    // [DllImport(Library)] static extern void Gone();
}"""


def compiled(path, source, triple):
    path.parent.mkdir(parents=True, exist_ok=True)
    llvm("clang", f"--target={triple}", "-c", "-xc", "-", "-o", f"{path}.o", source=source)
    return f"{path}.o"


def dylib(path, source, triple, *flags):
    objects = compiled(path, source, triple)
    link = ["-shared", "-nostdlib", "-fuse-ld=lld", "-mlinker-version=700", *flags]
    llvm("clang", f"--target={triple}", *link, objects, "-o", path)
    return path


def dll(path, source):
    flags = ["-shared", "-nostdlib", "-fuse-ld=lld", "-Wl,-noentry"]
    triple = "x86_64-pc-windows-msvc"
    llvm("clang", f"--target={triple}", *flags, compiled(path, source, triple), "-o", path)
    return path


def static(path, source, triple=DEVICE):
    llvm("llvm-ar", "rcs", "--format=darwin", path, compiled(path, source, triple))
    return path


def xcframework(folder, in_simulator):
    slices = [{}, {"SupportedPlatformVariant": "simulator"}]
    for each, name, triple in zip(slices, ("ios", "sim"), (DEVICE, in_simulator), strict=True):
        dylib(folder / name / "T.framework/T", BOTH, triple)
        each |= {"LibraryIdentifier": name, "LibraryPath": "T.framework"}
        each |= {"SupportedArchitectures": ["arm64"], "SupportedPlatform": "ios"}
    (folder / "Info.plist").write_bytes(plistlib.dumps({"AvailableLibraries": slices}))
    return folder


@pytest.fixture
def headers(tmp_path):
    (tmp_path / "include").mkdir()
    (tmp_path / "include/api.h").write_text(HEADER)
    return tmp_path / "include"


def test_a_dll_must_export_what_it_declares(tmp_path, headers):
    exported = BOTH.replace("void Create", "__declspec(dllexport) void Create")
    assert findings(dll(tmp_path / "one.dll", exported), headers=headers) == {
        ("missing-export", "Delete")
    }
    assert findings(dll(tmp_path / "none.dll", BOTH)) == {("missing-export", "")}


def test_a_function_hidden_in_one_slice_of_a_fat_library(tmp_path, headers):
    arm = dylib(tmp_path / "arm", BOTH, "arm64-apple-macos11")
    intel = dylib(tmp_path / "intel", "void Create(void) {}", "x86_64-apple-macos11")
    llvm("llvm-lipo", "-create", arm, intel, "-output", fat := tmp_path / "fat.dylib")
    said = forge("verify-symbols", "--path", fat, "--headers", headers, exits=1).stdout
    assert said.count("FAIL") == 1
    assert "[x86_64] does not export Delete, declared in api.h" in said


def test_an_import_that_no_library_gives(tmp_path):
    source = "void Stray(void); void Create(void) { Stray(); }"
    library = dylib(tmp_path / "x.dylib", source, DEVICE, "-Wl,-undefined,dynamic_lookup")
    assert ("bad-import", "Stray") in findings(library)


def test_two_static_libraries_that_define_one_symbol(tmp_path):
    shared = "void TfLiteIntArrayCreate(void) {}"
    core, flex = static(tmp_path / "core.a", shared), static(tmp_path / "flex.a", shared + BOTH)
    assert findings(core, flex) == {("duplicate-symbol", "TfLiteIntArrayCreate")}
    assert findings(core, static(tmp_path / "sim.a", shared, SIMULATOR), exits=0) == set()


def test_a_device_binary_in_the_simulators_slice(tmp_path):
    assert findings(xcframework(tmp_path / "Good.xcframework", SIMULATOR), exits=0) == set()
    assert findings(xcframework(tmp_path / "Bad.xcframework", DEVICE)) == {
        ("wrong-platform", "ios")
    }


def test_each_dllimport_is_held_to_each_plugin_of_a_unity_package(tmp_path):
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "Native.cs").write_bytes(CSHARP.replace("\n", "\r\n").encode("utf-8-sig"))
    shared_library(tmp_path / "libthing.so", BOTH, triple="x86_64-linux-gnu")
    dylib(tmp_path / "libthing.dylib", "void Create(void) {}", "arm64-apple-macos11")
    for path in list(tmp_path.iterdir()):
        if path.name != "libthing.so":
            path.with_name(f"{path.name}.meta").touch()
    assert findings(tmp_path) == {("missing-export", "Delete"), ("bad-package", "libthing.so")}


@pytest.mark.parametrize("make", [dll, static, lambda *given: dylib(*given, DEVICE)])
def test_a_library_that_is_cut_short(tmp_path, make):
    path = make(tmp_path / "library.dll", BOTH)
    path.write_bytes(path.read_bytes()[:300])
    assert findings(path) == {("unreadable", "")}
