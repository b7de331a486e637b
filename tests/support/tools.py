"""Programs that only the tests need. Each is fetched on first use."""

import ctypes.util
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tflite_forge.fetch.tools import fetch_tool

JAVA_SOURCES = Path(__file__).with_name("java")
NOTHING_ELSE = (
    "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"
)
MESA_PACKAGES = ["libegl1", "libegl-mesa0", "libgl1-mesa-dri", "libgles2"]
PACKAGES = {
    "cc": ["gcc", "libc6-dev"],
    "gpg": ["gpg", "gpg-agent"],
    "ip": ["iproute2"],
    "mcs": ["mono-mcs"],
    "qemu-arm": ["qemu-user"],
    "wine": ["wine", "wine64"],
}


def _install(packages):
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        pytest.skip(f"needs: apt-get install {' '.join(packages)}")
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    install = ["apt-get", "install", "-qq", "--no-install-recommends", *packages]
    subprocess.run(install, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def need(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        _install([package for name in missing for package in PACKAGES.get(name, [name])])


def output_of(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def fresh_venv(folder, *requirements, python=sys.executable):
    """Returns its bin folder."""
    output_of(python, "-m", "venv", folder)
    output_of(folder / "bin/pip", "install", "--quiet", *requirements, env=without_checkout())
    return folder / "bin"


def python_3_11():
    """For the older programs that we work with, which have no build for a newer Python."""
    return fetch_tool("test-python") / "bin/python"


def commit_all(folder):
    need("git")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--message=All"]):
        output_of(*git, *step, cwd=folder)


def without_checkout():
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


@cache
def software_gpu():
    """The environment in which OpenGL ES runs on Mesa's llvmpipe. conda-forge's Mesa has no ES."""
    if not all(map(ctypes.util.find_library, ("EGL_mesa", "GLESv2"))):
        _install(MESA_PACKAGES)
    return {
        "EGL_PLATFORM": "surfaceless",
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "OCL_ICD_VENDORS": "/nonexistent",
    }


@cache
def software_opencl():
    """Mesa's Rusticl, which can pass for a GPU. EGL is hidden, so that nothing else can serve."""
    if not (Path("/etc/OpenCL/vendors/rusticl.icd").exists() and Path("/usr/include/CL").exists()):
        _install(["mesa-opencl-icd", "ocl-icd-opencl-dev"])
    return software_gpu() | {
        "OCL_ICD_VENDORS": "rusticl.icd",
        "RUSTICL_ENABLE": "llvmpipe",
        "RUSTICL_DEVICE_TYPE": "gpu",
        "__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent",
    }


def jdk(tool, *arguments, env=None, check=True):
    command = [fetch_tool("bazel") / "lib/jvm/bin" / tool, *map(str, arguments)]
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def class_path(*entries):
    return ["-cp", os.pathsep.join(map(str, entries))]


def maven_resolve(folder, coordinates, *, repository=None, alone=False):
    """Copies group:artifact:version:type[:classifier] and all they depend on into `folder`."""
    keys = ("groupId", "artifactId", "version", "type", "classifier")
    dependencies = ""
    for each in coordinates:
        fields = (
            f"<{key}>{part}</{key}>" for key, part in zip(keys, each.split(":"), strict=False)
        )
        dependencies += f"<dependency>{''.join(fields)}{NOTHING_ELSE * alone}</dependency>"
    ours = f"<repository><id>ours</id><url>{repository}</url></repository>" if repository else ""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion>"
        "<groupId>test</groupId><artifactId>app</artifactId><version>1</version>"
        f"<repositories>{ours}</repositories><dependencies>{dependencies}</dependencies></project>"
    )
    maven = fetch_tool("test-maven")
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
    result = subprocess.run(
        [maven / "bin/mvn", "-B", "-q", "--strict-checksums", goal, "-DoutputDirectory=."],
        cwd=folder,
        # The machine's own Java, if it has one, knows which certificates to trust.
        env=os.environ | ({} if shutil.which("java") else {"JAVA_HOME": str(maven / "lib/jvm")}),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return sorted(path for path in folder.iterdir() if path.suffix in (".aar", ".jar"))
