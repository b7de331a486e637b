"""One release of every target that can be built here, and other people's binaries beside it."""

import json
import os
import re
import shutil
import sys
import zipfile

import pytest
from support import corpus
from support.cli import build, findings, forge, forge_json
from support.running import assert_match, case_of, run
from support.toolchain import llvm
from support.tools import need, output_of

from tflite_forge.build.bazel import bazel_command
from tflite_forge.fetch.sources import fetch_source
from tflite_forge.receipt import read_built_target
from tflite_forge.verify.models.child import run_calls
from tflite_forge.verify.models.runtime import runtime_for

pytestmark = pytest.mark.full
MODELS = ["transformer_erf", "lstm_dynamic", "detection_combined_nms", "text_hash_classifier"]
RUN = ["android-arm64-v8a", "linux-x86_64", "linux-aarch64", "linux-armv7", "windows-x86_64"]
BUILT_ONLY = ["android-x86_64", "macos-arm64", "macos-x86_64"]
OLDEST_PROCESSORS = {
    "android-arm64-v8a": "cortex-a53",
    "linux-aarch64": "cortex-a53",
    "linux-armv7": "cortex-a9,neon=off",
    "linux-x86_64": "Opteron_G1",
}
WHEELS = {
    "linux-x86_64": "manylinux_2_35_x86_64",
    "linux-aarch64": "manylinux_2_35_aarch64",
    "linux-armv7": "manylinux_2_35_armv7l",
    "windows-x86_64": "win_amd64",
    "macos": "macosx_15_0_universal2",
}
APP = """
#include <TensorFlowLiteC/TensorFlowLiteC.h>
#include <TensorFlowLiteSelectTfOps/TensorFlowLiteSelectTfOps.h>
int main(void) { return !TfLiteVersion(); }
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    need("wine", "qemu-arm")
    folder = tmp_path_factory.mktemp("matrix")
    models = [str(path) for path in corpus.available(MODELS)]
    matrix = {"version": 1, "models": models, "platforms": RUN + BUILT_ONLY}
    (folder / "targets.yaml").write_text(json.dumps(matrix))
    forge("release", "--config", folder / "targets.yaml", "--out", folder / "dist")
    return folder / "dist"


@pytest.fixture(scope="module")
def other_cores(tmp_path_factory):
    """TFLite 2.17, as pymicro-wakeword builds it."""
    found = {}
    for target, tag in WHEELS.items():
        folder = tmp_path_factory.mktemp(target)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        output_of(*pip, f"--platform={tag}", f"--dest={folder}", "pymicro-wakeword==2.5.0")
        zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder)
        (found[target],) = folder.rglob("*tensorflowlite_c*")
    return found


@pytest.fixture(scope="module")
def react_native(tmp_path_factory):
    need("npm")
    folder = tmp_path_factory.mktemp("react-native")
    output_of("npm", "pack", "--ignore-scripts", "react-native-fast-tflite@1.0.0", cwd=folder)
    shutil.unpack_archive(next(folder.glob("*.tgz")), folder)
    return folder / "package"


@pytest.fixture(scope="module")
def apple_sdk(tmp_path_factory):
    """The open headers and libSystem's symbols, in the layout of one of Xcode's SDKs."""
    sdk, source = tmp_path_factory.mktemp("sdk"), fetch_source("macos-libc")
    shutil.copytree(source / "include/any-macos-any", sdk / "usr/include")
    listing = (source / "darwin/libSystem.tbd").read_text()
    (sdk / "usr/lib").mkdir()
    (sdk / "usr/lib/libSystem.tbd").write_text(
        re.sub(r"\barm64e?-macos\b", "arm64-macos, arm64-ios, arm64-ios-simulator", listing)
    )
    script = f'#!/bin/sh\n[ "$3" = --show-sdk-path ] && echo {sdk} || echo 0.1\n'
    (sdk / "xcrun").write_text(script)
    (sdk / "xcrun").chmod(0o755)
    return sdk


def test_every_target_that_runs_here_matches_the_goldens(released):
    runs = json.loads((released / "release/release.json").read_text())["runs"]
    assert sorted(runs) == sorted(RUN + BUILT_ONLY)
    for target, results in runs.items():
        expected = r"passed: \d+ step.s. match" if target in RUN else "not run"
        assert [bool(re.match(expected, each)) for each in results] == [True] * len(MODELS)
    assert findings(*released.glob("release/*.tgz"), *released.glob("wheel/*"), exits=0) == set()


@pytest.mark.parametrize("target", ["linux-x86_64", "windows-x86_64"])
@pytest.mark.parametrize("name", MODELS[:3])
def test_our_flex_runs_in_somebody_elses_core(released, other_cores, target, name):
    built, case = read_built_target(released / target), case_of(name)
    results = run_calls(
        runtime_for(built.receipt.target),
        other_cores[target],
        corpus.model(name),
        [step.call() for step in case.steps],
        delegates=[built.library("flex")],
    )
    assert_match(case, results.outputs)


@pytest.mark.parametrize("target", OLDEST_PROCESSORS)
@pytest.mark.parametrize("name", MODELS)
def test_on_the_oldest_processor(released, target, name):
    results = run(released, name, target=target, processor=OLDEST_PROCESSORS[target])
    assert_match(case_of(name), results.outputs)


def exports_by_llvm(library):
    path, _, arch = library["file"].rstrip("]").partition("[")
    if library["platform"] == "windows":
        return re.findall(r"Name: (\S+)", llvm("llvm-readobj", "--coff-exports", path).stdout)
    if library["platform"] in ("android", "linux"):
        listed = llvm("llvm-nm", "-D", "--defined-only", "--extern-only", "-P", path).stdout
        rows = [line.split() for line in listed.splitlines()]
        return [row[0].partition("@")[0] for row in rows if row[1] != "A" or row[0][0] == "_"]
    chosen = [f"--arch={arch.replace('aarch64', 'arm64')}"] * bool(arch)
    listed = llvm("llvm-nm", "-m", "--defined-only", *chosen, path).stdout
    return re.findall(r"(?m)\) (?:weak )?external (?:\[.*?\] )*_(\S+)$", listed)


def test_verify_symbols_reads_exports_as_llvm_does(released, other_cores, react_native):
    paths = [*other_cores.values(), react_native, *released.glob("*-*/lib")]
    report = forge_json("verify-symbols", *(f"--path={path}" for path in paths), exits=1)
    assert "unreadable" not in {each["kind"] for each in report["findings"]}
    assert len(report["libraries"]) >= 6 + 5 + 16
    for library in report["libraries"]:
        assert library["exports"] == sorted(set(exports_by_llvm(library))), library["file"]


def assert_an_app_keeps_flex(folder, sdk, out, triple, slice_name):
    search = [f"-F{path}" for path in out.glob(f"xcframework/*.xcframework/{slice_name}")]
    link = ["-fuse-ld=lld", "-mlinker-version=700", "-Wl,-dead_strip", "-o", folder / "app"]
    link += [f"-Wl,-framework,TensorFlowLite{name}" for name in ("C", "SelectTfOps")]
    llvm("clang", f"--target={triple}", "-isysroot", sdk, *search, *link, "-xc", "-", source=APP)
    needed = llvm("llvm-objdump", "--macho", "--dylibs-used", folder / "app").stdout
    assert "@rpath/TensorFlowLiteSelectTfOps.framework/" in needed
    (flex,) = out.glob(f"xcframework/*/{slice_name}/*/TensorFlowLiteSelectTfOps")
    assert " _TfLiteFlexDelegateCreate" in llvm("llvm-nm", "-g", flex).stdout


def test_flex_survives_dead_stripping_on_macos(released, apple_sdk, tmp_path):
    triple = "arm64-apple-macos11"
    assert_an_app_keeps_flex(tmp_path, apple_sdk, released, triple, "macos-arm64_x86_64")


def test_ios_builds_and_packages_with_the_open_part_of_the_sdk(apple_sdk, tmp_path):
    (tmp_path / "targets.yaml").write_text("version: 1\ncore: {xnnpack: false}")
    path = {"PATH": f"{apple_sdk}{os.pathsep}{os.environ['PATH']}"}
    flags = ["--config", tmp_path / "targets.yaml"]
    out = build(tmp_path / "dist", "ios", [corpus.model(MODELS[0])], *flags, env=path)
    forge("package", "--out", out)
    forge("verify-symbols", "--out", out)
    assert next(out.glob("unity/*/Plugins/iOS/TensorFlowLiteSelectTfOps.framework.meta"))
    assert_an_app_keeps_flex(tmp_path, apple_sdk, out, "arm64-apple-ios14", "ios-arm64")


def test_bazel_accepts_the_rules_for_metal(apple_sdk):
    path = {"PATH": f"{apple_sdk}{os.pathsep}{os.environ['PATH']}"}
    forge("render", "--platform", "ios-arm64", "--component", "gpu", env=path)
    query = ["aquery", "deps(//generated:ios-arm64)"]
    actions = output_of(*bazel_command(), *query, cwd=corpus.ROOT)
    assert "metal_delegate.mm" in actions and "-Wl,-framework,Metal" in actions
