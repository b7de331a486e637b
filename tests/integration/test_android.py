import json
import re
import zipfile
from xml.etree import ElementTree

import pytest
from support import corpus
from support.cli import assert_goldens_match, build, forge, forge_json
from support.running import assert_match, case_of, run
from support.toolchain import exported_symbols

ARM64 = "android-arm64-v8a"
A_SEVENTH_OF_UPSTREAMS_SELECTIVE_AAR = 328_000


def test_the_models_match_their_goldens_under_bionic(android_out):
    results = assert_goldens_match(android_out)
    assert len(results) >= 11
    assert all("Android 10's loader and libc" in result["detail"] for result in results)


@pytest.mark.parametrize("name", ["transformer_erf", "video_conv3d"])
def test_threads_work_under_bionic(android_out, name):
    assert_match(case_of(name), run(android_out, name, attach=["flex"], threads=3).outputs)


def test_jni_and_the_c_api_are_both_exported(android_out):
    core = exported_symbols(android_out / ARM64 / "lib/libtensorflowlite_jni.so")
    assert {"TfLiteSignatureRunnerInvoke", "TfLiteNnapiDelegateCreate"} < core
    assert "Java_org_tensorflow_lite_NativeInterpreterWrapper_run" in core


def test_the_aars_have_what_gradle_and_apps_need(android_copy):
    printed = forge("package-aar", "--out", android_copy, "--merged").stdout
    assert 'abiFilters += listOf("arm64-v8a")' in printed
    assert 'implementation("org.tfliteforge:tensorflow-lite-select-tf-ops:2.22.0")' in printed
    assert len(forge_json("verify-symbols", "--out", android_copy)["checked"]) == 10

    aars = {path.stem: zipfile.ZipFile(path) for path in android_copy.glob("aar/*.aar")}
    namespaces = {
        ElementTree.fromstring(aar.read("AndroidManifest.xml")).get("package")
        for aar in aars.values()
    }
    assert len(namespaces) == len(aars) == 3
    assert all(
        {"classes.jar", "proguard.txt", "R.txt"} < set(aar.namelist()) for aar in aars.values()
    )
    assert not [name for name in aars["tensorflow-lite-api"].namelist() if name.endswith(".so")]
    assert {
        "headers/tensorflow/lite/c/c_api.h",
        "jni/arm64-v8a/libtensorflowlite_jni.so",
        "prefab/modules/tensorflowlite_jni/libs/android.arm64-v8a/abi.json",
    } < set(aars["tensorflow-lite"].namelist())
    notices = aars["tensorflow-lite-select-tf-ops"].read("LICENSES/flex.txt").decode()
    sources = set(re.findall(r"(?m)^==== (\S+)", notices))
    assert {"abseil", "eigen", "llvm", "protobuf", "tensorflow"} < sources
    assert "icu" not in sources


def test_packaging_twice_gives_the_same_bytes(android_copy):
    assert (
        forge("package-aar", "--out", android_copy).stdout
        == forge("package-aar", "--out", android_copy).stdout
    )


def test_a_library_changed_after_its_build_is_refused(android_copy):
    with (android_copy / ARM64 / "lib/libtensorflowlite_flex_jni.so").open("ab") as library:
        library.write(b"\0")
    for command in ("package-aar", "verify-models", "verify-symbols"):
        result = forge(command, "--out", android_copy, exits=1)
        assert "libtensorflowlite_flex_jni.so" in result.stdout + result.stderr
    assert not (android_copy / "aar").exists()


def test_a_library_that_fails_verification_is_not_packaged(tmp_path):
    config = tmp_path / "targets.yaml"
    config.write_text(
        f"version: 1\ntargets: {{{ARM64}: {{linkopts: ['-Wl,-z,max-page-size=4096']}}}}"
    )
    build(
        tmp_path,
        "android",
        [corpus.model("transformer_erf")],
        "--component",
        "flex",
        "--config",
        config,
    )
    assert "not 16 KB" in forge("package-aar", "--out", tmp_path, exits=1).stderr
    assert not (tmp_path / "aar").exists()


def test_a_stale_abi_is_refused(android_copy, tmp_path):
    stale = build(
        tmp_path / "stale", "android", [corpus.model("transformer_erf")], "--component", "flex"
    )
    receipt = json.loads((stale / ARM64 / "receipt.json").read_text())
    receipt["target"] |= {"name": "android-x86_64", "arch": "x86_64"}
    (stale / ARM64 / "receipt.json").write_text(json.dumps(receipt))
    (stale / ARM64).rename(android_copy / "android-x86_64")
    assert "different ops" in forge("package-aar", "--out", android_copy, exits=1).stderr

    flags = ["verify-models", "--out", android_copy, "--platform", "android-x86_64"]
    assert [each["status"] for each in forge_json(*flags)["results"]] == ["not run"]
    forge(*flags, "--require-run", exits=1)


@pytest.mark.parametrize("name", ["transformer_erf", "flex_only_in_while", "lstm_dynamic"])
def test_flex_alone_makes_a_small_aar(tmp_path, name):
    build(tmp_path, "android", [corpus.model(name)], "--component", "flex")
    forge("package-aar", "--out", tmp_path)
    forge("verify-symbols", "--out", tmp_path)
    (aar,) = tmp_path.glob("aar/*.aar")
    assert aar.name == "tensorflow-lite-select-tf-ops.aar"
    assert aar.stat().st_size <= A_SEVENTH_OF_UPSTREAMS_SELECTIVE_AAR


def test_a_new_build_removes_the_aars_of_the_old_one(android_copy):
    forge("package-aar", "--out", android_copy)
    build(android_copy, "android", [corpus.model("transformer_erf")], "--component", "flex")
    assert [path.name for path in android_copy.glob("[!.]*")] == [ARM64]
    assert [path.name for path in android_copy.rglob("*.so")] == ["libtensorflowlite_flex_jni.so"]


@pytest.mark.full
def test_the_smallest_core_aar_for_mobilenet(tmp_path):
    config, ops = tmp_path / "targets.yaml", tmp_path / "ops.yaml"
    config.write_text(
        "version: 1\ncore: {xnnpack: false, nnapi: false}\npackaging: {prefab: false}"
    )
    types = {name: ["float32"] for name in ("CONV_2D", "DEPTHWISE_CONV_2D", "SOFTMAX")}
    types |= {name: ["float32", "int32"] for name in ("MEAN", "PAD", "RESHAPE")}
    versions = {name: [1] for name in types}
    ops.write_text(json.dumps({"version": 1, "builtin": versions, "builtin_types": types}))
    build(tmp_path, "android", [], "--config", config, "--ops", ops)
    forge("package-aar", "--out", tmp_path, "--config", config)
    assert (tmp_path / "aar/tensorflow-lite.aar").stat().st_size <= 250_000
