"""Each desktop package is used as its users would, and must run the detection model."""

import json
import os
import shutil
import tarfile

import pytest
import yaml
from support import corpus
from support.cli import forge, forge_json
from support.running import assert_program_matches
from support.tools import fresh_venv, need, output_of

MODEL = "detection_combined_nms"
PYTHON_APP = """
import sys, numpy, tflite_forge_flex
from ai_edge_litert.interpreter import Interpreter
app = Interpreter(sys.argv[1], experimental_delegates=[tflite_forge_flex.delegate()])
app.allocate_tensors()
for each, path in zip(app.get_input_details(), sys.argv[2:]):
    app.set_tensor(each["index"], numpy.fromfile(path, each["dtype"]).reshape(each["shape"]))
app.invoke()
for each in app.get_output_details():
    print(*app.get_tensor(each["index"]).flat)
"""


@pytest.fixture(scope="module")
def packaged(linux_out, tmp_path_factory):
    out = shutil.copytree(linux_out, tmp_path_factory.mktemp("packaged") / "my dist")
    forge("package", "--out", out)
    return out


def test_cmake_builds_against_the_sdk(packaged, tmp_path):
    need("cmake", "make", "cc")
    project = shutil.copytree(corpus.ROOT / "examples/c", tmp_path / "app")
    output_of("cmake", ".", f"-DCMAKE_PREFIX_PATH={packaged}/sdk/linux-x86_64", cwd=project)
    output_of("cmake", "--build", project)
    assert_program_matches(tmp_path, MODEL, project / "run_model")


def test_pkg_config_finds_the_unpacked_sdk(packaged, tmp_path):
    need("pkg-config", "cc")
    shutil.unpack_archive(next(packaged.glob("sdk/*.zip")), tmp_path)
    (lib,) = tmp_path.glob("*/lib")
    paths = os.environ | {"PKG_CONFIG_PATH": f"{lib}/pkgconfig", "LD_LIBRARY_PATH": str(lib)}
    flags = output_of("pkg-config", "--cflags", "--libs", "tensorflowlite_c", env=paths).split()
    output_of("cc", corpus.ROOT / "examples/c/main.c", *flags, cwd=tmp_path)
    assert_program_matches(tmp_path, MODEL, "./a.out", env=paths)


@pytest.mark.full
def test_the_wheel_works_in_a_fresh_venv(packaged, tmp_path):
    python = fresh_venv(tmp_path / "venv", *packaged.glob("wheel/*.whl")) / "python"
    assert_program_matches(tmp_path, MODEL, python, "-c", PYTHON_APP)


def test_the_unity_packages_csharp_runs(packaged, tmp_path):
    need("mcs")
    with tarfile.open(next(packaged.glob("unity/*.tgz"))) as tarball:
        names = tarball.getnames()
    assert [name for name in names if name.endswith(".so")] == [
        "package/Plugins/Linux/x86_64/libtensorflowlite_flex.so"
    ]
    (package,) = packaged.glob("unity/*/")
    app = corpus.ROOT / "tests/support/csharp/App.cs"
    output_of("mcs", "-warnaserror", "-out:app.exe", app, *package.rglob("*.cs"), cwd=tmp_path)
    shutil.copy(packaged / "linux-x86_64/lib/libtensorflowlite_c.so", tmp_path)
    plugins = os.environ | {"LD_LIBRARY_PATH": f"{package}/Plugins/Linux/x86_64"}
    assert_program_matches(tmp_path, MODEL, "mono", "app.exe", env=plugins)


def test_unitys_guids_are_distinct_and_outlive_a_version(packaged, tmp_path):
    def guids(out):
        return {
            str(path.relative_to(out)): yaml.load(path.read_text(), yaml.BaseLoader)["guid"]
            for path in out.glob("unity/**/*.meta")
        }

    later = shutil.copytree(packaged, tmp_path / "dist")
    (tmp_path / "targets.yaml").write_text("version: 1\npackaging: {version: 9.0.0}")
    forge("package", "--format", "unity", cwd=tmp_path)
    assert json.loads(next(later.glob("unity/*/package.json")).read_text())["version"] == "9.0.0"
    assert guids(later) == guids(packaged)
    assert len(set(guids(later).values())) == len(guids(later)) > 5


def test_size_accounts_for_every_byte(packaged):
    for library in forge_json("size", "--out", packaged)["libraries"]:
        shares = {each["name"]: each["raw"] for each in library["shares"]}
        assert sum(shares.values()) == library["raw"]
        assert shares["Erf" if library["component"] == "flex" else "xnnpack"] > 0
    assert "CombinedNonMaxSuppression" in (packaged / "size/size.svg").read_text()
