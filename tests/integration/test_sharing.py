"""Other checkouts, with nothing compiled, share work through BuildGrid and make the same bytes."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from support import corpus
from support.cli import forge
from support.tools import fresh_venv, output_of, python_3_11

from tflite_forge.files import sha256_of
from tflite_forge.locations import cache_root

pytestmark = pytest.mark.full
SUPPORT = corpus.ROOT / "tests/support"
FLEX = ["--component", "flex", "--model", corpus.model("transformer_erf")]
PRINT_LOG = """
from tflite_forge.render.workspace import current_workspace
print((current_workspace().state / "build.log").read_text())
"""


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        try:
            yield
        finally:
            child.kill()


@pytest.fixture(scope="module")
def buildgrid(tmp_path_factory):
    """The last version that schedules without PostgreSQL."""
    folder = tmp_path_factory.mktemp("buildgrid")
    return fresh_venv(folder, "buildgrid==0.0.97", python=python_3_11())


@pytest.fixture
def grid(buildgrid, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    text = (SUPPORT / "buildgrid.yaml").read_text().replace("PORT", str(port))
    (tmp_path / "grid.yaml").write_text(text.replace("FOLDER", str(tmp_path)))
    with running(buildgrid / "bgd", "server", "start", tmp_path / "grid.yaml"):
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"127.0.0.1:{port}"


def build_in_new_checkout(folder, platform, setting):
    """Returns how Bazel got each action's result. Only downloads are taken from our own cache."""
    checkout, cache = folder / "checkout", folder / "cache"
    shutil.copytree(
        corpus.ROOT, checkout, ignore=shutil.ignore_patterns(".venv", ".git", "generated", "dist")
    )
    cache.mkdir()
    for area in ("sources", "tools"):
        (cache / area).symlink_to(cache_root() / area)
    (folder / "matrix.yaml").write_text(f"version: 1\n{setting}")
    variables = {"TFLITE_FORGE_CACHE": str(cache), "PYTHONPATH": ""}
    options = {"cwd": checkout, "env": variables}
    flags = ["--platform", platform, "--config", folder / "matrix.yaml", "--out", folder / "dist"]
    try:
        forge("build", *FLEX, *flags, **options)
        forge("package", "--out", folder / "dist", **options)
        log = output_of(sys.executable, "-c", PRINT_LOG, cwd=checkout, env=os.environ | variables)
    finally:
        forge("clean", **options)
    summary = re.search(r"processes: (.*)\.", log)[1]
    return {how: int(count) for count, how in re.findall(r"(\d+) ([a-z ]+)", summary)}


def checksums(out):
    files = (path for path in out.rglob("*") if path.is_file())
    return {str(path.relative_to(out)): sha256_of(path) for path in files}


def built_here(out, platform):
    forge("build", *FLEX, "--platform", platform, "--out", out)
    forge("package", "--out", out)
    return checksums(out)


def test_a_second_checkout_compiles_nothing_and_cold_builds_agree(grid, tmp_path):
    expected, setting = built_here(tmp_path / "here", "android"), f"remote_cache: grpc://{grid}"
    first = build_in_new_checkout(tmp_path / "first", "android", setting)
    second = build_in_new_checkout(tmp_path / "the sécond", "android", setting)
    assert set(first) == {"internal", "local"}
    assert second == {"internal": first["internal"], "remote cache hit": first["local"]}
    assert checksums(tmp_path / "first/dist") == checksums(tmp_path / "the sécond/dist") == expected


def test_workers_that_cannot_see_our_cache_build_the_same_bytes(buildgrid, grid, tmp_path):
    expected = built_here(tmp_path / "here", "host")
    hidden = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    hidden += ['mount -t tmpfs none "$0"; exec "$@"', cache_root()]
    worker = [buildgrid / "python", "-P", SUPPORT / "grid_worker.py", grid, tmp_path]
    with ExitStack() as stack:
        for name in ("one", "two"):
            stack.enter_context(running(*hidden, *worker, tmp_path / name))
        ran = build_in_new_checkout(tmp_path / "far", "host", f"remote_executor: grpc://{grid}")
    assert set(ran) == {"internal", "remote"}
    assert checksums(tmp_path / "far/dist") == expected
