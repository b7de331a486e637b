"""Only the choice of NDK and the rendered flags are checked here. Nothing is compiled."""

import pytest
from support import corpus

from tflite_forge.config.matrix import load_matrix
from tflite_forge.config.ndk import find_ndk
from tflite_forge.config.request import make_request
from tflite_forge.errors import InputError
from tflite_forge.plan.planner import make_plans
from tflite_forge.render.libraries import make_package


@pytest.fixture(autouse=True)
def no_ndk_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("ANDROID_NDK_HOME", "ANDROID_HOME", "ANDROID_SDK_ROOT"):
        monkeypatch.delenv(name, raising=False)


def ndk_folder(path, revision):
    tools = path / "toolchains/llvm/prebuilt/linux-x86_64/bin"
    tools.mkdir(parents=True)
    (tools / "clang").touch()
    (path / "source.properties").write_text(
        f"Pkg.Desc = Android NDK\r\nPkg.Revision = {revision}\r\n"
    )
    return path


def request_for(platform, ndk=None):
    models = [corpus.model("transformer_erf")]
    return make_request(load_matrix(None), platforms=[platform], models=models, ndk=ndk)


def test_the_newest_ndk_of_the_sdk_is_found(tmp_path, monkeypatch):
    monkeypatch.setenv("ANDROID_HOME", str(tmp_path))
    ndk_folder(tmp_path / "ndk/27.2.1", "27.2.1")
    newest = ndk_folder(tmp_path / "ndk/27.10.1", "27.10.1")
    assert find_ndk(None).path.is_relative_to(newest)


def test_an_installed_ndk_is_used_only_on_request(tmp_path, monkeypatch):
    monkeypatch.setenv("ANDROID_NDK_HOME", str(ndk_folder(tmp_path / "ndk", "26.1.0")))
    assert request_for("android").kits == {}
    assert str(request_for("android-armeabi-v7a").kits["android-armeabi-v7a"]) == "NDK 26.1.0"


def test_a_missing_old_or_wrong_ndk_is_explained(tmp_path):
    with pytest.raises(InputError, match="ANDROID_NDK_HOME"):
        request_for("android-x86")
    with pytest.raises(InputError, match="r25"):
        request_for("android", ndk_folder(tmp_path / "old", "21.4.7"))
    with pytest.raises(InputError, match="not an NDK"):
        request_for("android", tmp_path)


def test_the_ndk_replaces_our_compiler_sysroot_and_runtime(tmp_path):
    request = request_for("android", ndk_folder(tmp_path / "my ndk", "27.0.1"))
    package = make_package(make_plans(request), request.kits)
    toolchain = package.rules["android-arm64-v8a/toolchain"].attributes
    assert toolchain["compiler"] == "generated/tools/ndk-27.0.1/bin/clang"
    assert "-static-libstdc++" in toolchain["linkopts"]
    assert any("common-page-size=16384" in flag for flag in toolchain["linkopts"])
    assert not {"llvm", "musl"} & package.sources
