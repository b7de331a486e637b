"""The toolkit as users get it: installed outside the checkout, or on a machine with no network."""

import shutil
import subprocess
import sys

import pytest
from support import corpus
from support.cli import forge
from support.tools import commit_all, fresh_venv, need, output_of, without_checkout

from tflite_forge.locations import cache_root

pytestmark = pytest.mark.full


@pytest.fixture
def checkout(tmp_path):
    leave_out = shutil.ignore_patterns(".venv", ".git", ".*cache", "generated", "dist", "tests")
    return shutil.copytree(corpus.ROOT, tmp_path / "checkout", ignore=leave_out)


def as_wheel(checkout):
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", cwd=checkout)
    return shutil.copy(next(checkout.glob("*.whl")), checkout.parent)


def as_git_url(checkout):
    commit_all(checkout)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("form", [as_wheel, as_git_url])
def test_the_three_main_commands_run_in_an_empty_folder(checkout, project, tmp_path, form):
    program = fresh_venv(tmp_path / "venv", form(checkout)) / "tflite-forge"
    shutil.rmtree(checkout)
    build = ["build", "--platform", "android", "--flex-ops-from", corpus.model("transformer_erf")]
    for arguments in (build, ["verify-symbols"], ["package-aar"]):
        output_of(program, *arguments, cwd=project, env=without_checkout())
    assert [path.name for path in project.iterdir()] == ["dist"]
    assert len(list(project.glob("dist/aar/*.aar"))) == 3


def test_a_filled_folder_is_all_that_a_machine_without_a_network_needs(checkout, tmp_path):
    need("ip")
    stock, cache = tmp_path / "my stock", tmp_path / "cache"
    forge("fetch", "--to", stock)
    cache.mkdir()
    # Only to save compiling again. It holds no tool or source.
    (cache / "objects").symlink_to(cache_root() / "objects")
    variables = {"TFLITE_FORGE_OFFLINE": str(stock), "TFLITE_FORGE_CACHE": str(cache)}
    script = "ip link set lo up; trap 'scripts/invoke clean' EXIT; scripts/invoke release"
    cut_off = ["unshare", "--map-root-user", "--net"]
    if subprocess.run([*cut_off, "true"]).returncode:
        pytest.skip("needs user namespaces")
    environment = without_checkout() | variables | {"PYTHON": sys.executable}
    printed = output_of(*cut_off, "sh", "-ec", script, cwd=checkout, env=environment)
    assert "ready for `publish`" in printed
