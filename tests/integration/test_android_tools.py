"""Our AARs in the hands of Maven and of Android's own build tools, and beside upstream's."""

import re
import shutil
import subprocess
import uuid
import zipfile
from xml.etree import ElementTree

import pytest
from support import corpus
from support.cli import forge, forge_json, repeated
from support.toolchain import exported_symbols
from support.tools import JAVA_SOURCES, class_path, jdk, maven_resolve

from tflite_forge.artifacts import artifacts
from tflite_forge.fetch.tools import fetch_tool

pytestmark = pytest.mark.full
NAME = "{http://schemas.android.com/apk/res/android}name"


def unpacked(aar, folder):
    zipfile.ZipFile(aar).extractall(folder)
    return folder


@pytest.fixture(scope="module")
def ours(android_gpu_out, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ours")
    return {
        name: unpacked(android_gpu_out / f"aar/{name}.aar", folder / name) for name in artifacts()
    }


@pytest.fixture(scope="module")
def upstream_aars(tmp_path_factory):
    coordinates = [f"org.tensorflow:{name}:2.14.0:aar" for name in artifacts()]
    found = maven_resolve(tmp_path_factory.mktemp("upstream"), coordinates, alone=True)
    return {path.name.removesuffix("-2.14.0.aar"): path for path in found if path.suffix == ".aar"}


@pytest.fixture(scope="module")
def upstream(upstream_aars):
    return {name: unpacked(path, path.with_suffix("")) for name, path in upstream_aars.items()}


def public_api(folder):
    names = zipfile.ZipFile(folder / "classes.jar").namelist()
    classes = [name.removesuffix(".class") for name in names if name.endswith(".class")]
    listing = jdk("javap", "-protected", *class_path(folder / "classes.jar"), *classes).stdout
    return {
        (declaration, member.strip())
        for declaration, members in re.findall(r"(?ms)^(public [^\n]*)\{\n(.*?)^\}", listing)
        for member in ["", *members.splitlines()]
    }


def test_maven_brings_the_gpu_artifacts_api(android_gpu_out, tmp_path):
    # A version of its own, because Maven keeps whatever it has once resolved.
    version = f"1.0-{uuid.uuid4().hex[:8]}"
    (tmp_path / "targets.yaml").write_text(
        f"version: 1\npackaging: {{group: test.forge, version: {version}}}"
    )
    out = shutil.copytree(android_gpu_out, tmp_path / "my dist")
    forge("package-aar", "--out", out, "--config", tmp_path / "targets.yaml")
    wanted = [f"test.forge:tensorflow-lite-gpu:{version}:aar"]
    assert {
        path.name
        for path in maven_resolve(tmp_path / "app", wanted, repository=(out / "maven").as_uri())
    } == {f"tensorflow-lite-{name}-{version}.aar" for name in ("gpu", "gpu-api", "api")}


@pytest.mark.parametrize("name", artifacts())
def test_the_public_classes_and_exports_are_upstreams(ours, upstream, name):
    assert public_api(ours[name]) == public_api(upstream[name])
    for theirs in upstream[name].glob("jni/arm64-v8a/*.so"):
        promised = {
            s.partition("@")[0]
            for s in exported_symbols(theirs)
            if s.startswith(("TfLite", "Java_"))
        }
        assert promised and promised <= exported_symbols(ours[name] / "jni/arm64-v8a" / theirs.name)


def test_our_flex_fits_upstreams_core_classes(upstream, linux_java_gpu_out, tmp_path):
    """Upstream publishes no JNI library for this machine, so ours stands behind its classes."""
    target = linux_java_gpu_out / "linux-x86_64"
    jars = [upstream[name] / "classes.jar" for name in ("tensorflow-lite", "tensorflow-lite-api")]
    path = class_path(tmp_path, *jars, target / "java/tensorflow-lite-select-tf-ops.jar")
    jdk("javac", *path, "-d", tmp_path, JAVA_SOURCES / "Train.java")
    result = jdk(
        "java",
        f"-Djava.library.path={target / 'lib'}",
        *path,
        "Train",
        corpus.model("training_dense"),
    )
    assert len(re.findall(r"(?m)^\d\.\d+$", result.stdout)) == 30


def test_the_verifier_finds_upstreams_known_faults(upstream_aars):
    report = forge_json("verify-symbols", *repeated("--path", upstream_aars.values()), exits=1)
    assert {(each["kind"], each["subject"]) for each in report["findings"]} >= {
        ("bad-alignment", "LOAD"),
        ("bad-dependency", "libnativewindow.so"),
        ("bad-header", "tensorflow/lite/c/c_api.h"),
        ("bad-import", "strtod_l"),
        ("bad-set", "org.tensorflow.lite"),
    }


def test_androids_tools_make_an_apk(ours, tmp_path):
    merger = maven_resolve(
        tmp_path / "merger", ["com.android.tools.build:manifest-merger:31.13.2:jar"]
    )
    aapt2, r8, platform = (
        maven_resolve(tmp_path / f"tool{number}", [coordinates])[0]
        for number, coordinates in enumerate([
            "com.android.tools.build:aapt2:9.5.3-16666295:jar:linux",
            "com.android.tools:r8:9.6.3:jar",
            "org.robolectric:android-all:14-robolectric-10818077:jar",
        ])
    )  # fmt: skip
    (tmp_path / "app.xml").write_text(
        '<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="test.app">'
        "<application/></manifest>"
    )
    manifest = tmp_path / "AndroidManifest.xml"
    libraries = ":".join(str(folder / "AndroidManifest.xml") for folder in ours.values())
    merging = ["--main", tmp_path / "app.xml", "--libs", libraries, "--out", manifest]
    merging += repeated("--property", ["MIN_SDK_VERSION=21", "TARGET_SDK_VERSION=34"])
    merged = jdk("java", *class_path(*merger), "com.android.manifmerger.Merger", *merging)
    assert "Namespace" not in merged.stdout + merged.stderr
    optional = {each.get(NAME) for each in ElementTree.parse(manifest).iter("uses-native-library")}
    assert "libOpenCL.so" in optional

    # R8 shrinks with the AARs' own rules, from an app that names only the API halves.
    jars = [folder / "classes.jar" for folder in ours.values()]
    jdk("javac", "--release", "8", *class_path(*jars), "-d", tmp_path, JAVA_SOURCES / "App.java")
    (tmp_path / "app.pro").write_text("-keep class App { *; }")
    rules = repeated(
        "--pg-conf", [tmp_path / "app.pro", *(f / "proguard.txt" for f in ours.values())]
    )
    shrinking = [
        "--min-api",
        21,
        "--lib",
        fetch_tool("bazel") / "lib/jvm",
        "--output",
        tmp_path,
        *rules,
    ]
    jdk(
        "java",
        *class_path(r8),
        "com.android.tools.r8.R8",
        *shrinking,
        tmp_path / "App.class",
        *jars,
    )
    dex = (tmp_path / "classes.dex").read_bytes()
    for reflected in (
        "InterpreterFactoryImpl",
        "flex/FlexDelegate",
        "gpu/GpuDelegate",
        "gpu/GpuDelegateFactory$Options",
    ):
        assert f"Lorg/tensorflow/lite/{reflected};".encode() in dex

    tool = unpacked(aapt2, tmp_path / "aapt2") / "aapt2"
    tool.chmod(0o755)
    apk = tmp_path / "app.apk"
    subprocess.run([tool, "link", "--manifest", manifest, "-I", platform, "-o", apk], check=True)
    with zipfile.ZipFile(apk, "a") as archive:
        archive.writestr("classes.dex", dex)
        for library in (path for folder in ours.values() for path in folder.glob("jni/*/*.so")):
            archive.write(library, f"lib/{library.parent.name}/{library.name}")
    badging = subprocess.run(
        [tool, "dump", "badging", apk], capture_output=True, text=True, check=True
    )
    assert "native-code: 'arm64-v8a'" in badging.stdout


@pytest.mark.parametrize("name", ["tensorflow-lite", "tensorflow-lite-gpu"])
def test_prefab_gives_cmake_a_package(ours, tmp_path, name):
    tool = maven_resolve(tmp_path / "tool", ["com.google.prefab:cli:2.1.0:jar:all"])
    target = [
        "--platform",
        "android",
        "--abi",
        "arm64-v8a",
        "--os-version",
        21,
        "--stl",
        "c++_shared",
    ]
    options = [
        "--build-system",
        "cmake",
        *target,
        "--ndk-version",
        27,
        "--output",
        tmp_path / "cmake",
    ]
    jdk("java", *class_path(*tool), "com.google.prefab.cli.AppKt", *options, ours[name] / "prefab")
    (config,) = (tmp_path / "cmake").rglob(f"{name}Config.cmake")
    assert f"add_library({name}::tensorflowlite_" in config.read_text()
