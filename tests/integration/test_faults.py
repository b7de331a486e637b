"""Whatever goes wrong, the next run succeeds or names the cause, and dist/ stays whole."""

import os
import shutil
import signal
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

import pytest
from support import corpus
from support.cli import command, forge

from tflite_forge.files import sha256_of
from tflite_forge.locations import cache_root
from tflite_forge.render.workspace import private_workspace

FLEX_ALONE = ["build", "--platform", "host", "--component", "flex"]
FLEX_ALONE += ["--model", corpus.model("transformer_erf")]
SLOW_TO_COMPILE = """
constexpr long Spin(long n) { long s = 0; for (long i = 0; i < 200000; ++i) s += i ^ n; return s; }
template <long N> constexpr long kSum = Spin(N) + kSum<N - 1>;
template <> constexpr long kSum<0> = 0;
long sum = kSum<200>;
"""
DIES_AT_THIRD_RENAME = """
import itertools, os, pathlib, sys
from tflite_forge.cli import program
rename, count, number = pathlib.Path.replace, itertools.count(1), int(sys.argv.pop())
def replace(*paths):
    if next(count) == 3:
        os.kill(os.getpid(), number)
    return rename(*paths)
pathlib.Path.replace = replace
program.run()
"""


def hear_ctrl_c():
    """A shell starts its background jobs with the signal ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def started(*arguments, cwd):
    return subprocess.Popen(
        command(*arguments), cwd=cwd, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c
    )


def wait_for(condition, child):
    while not (found := condition()):
        assert child.poll() is None, child.stderr.read()
        time.sleep(0.05)
    return found


def processes_in(folder, word):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_there = (entry / "cwd").readlink().is_relative_to(folder)
            if is_there and word.encode() in (entry / "cmdline").read_bytes():
                found.append(int(entry.name))
    return found


def with_mounts(script, folder, *arguments, cwd):
    """Runs the command line after `script`, whose mounts on $1 only it can see."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("needs user namespaces")
    shell = ["sh", "-ec", f'{script}; cd "$PWD"; shift; "$@"', "sh", folder]
    return subprocess.run(
        [*unshare, *shell, *command(*arguments)], cwd=cwd, capture_output=True, text=True
    )


def test_after_ctrl_c_and_a_kill_two_builds_at_once_succeed(project):
    state = private_workspace(str(project)).state
    log = state / "build.log"
    for number, status in {signal.SIGINT: 130, signal.SIGKILL: -signal.SIGKILL}.items():
        log.unlink(missing_ok=True)
        with started(*FLEX_ALONE, cwd=project) as build:
            wait_for(lambda: log.exists() and log.stat().st_size, build)
            build.send_signal(number)
            assert "Traceback" not in build.stderr.read()
        assert build.returncode == status
        assert not (project / "dist").exists()

    both = [subprocess.Popen(command(*FLEX_ALONE), cwd=project) for _ in range(2)]
    assert [each.wait() for each in both] == [0, 0]
    forge("verify-symbols", cwd=project)
    assert processes_in(state, "--max_idle_secs=120")
    forge("clean", cwd=project)
    assert not processes_in(state, "bazel")


def test_a_compiler_that_is_killed_is_explained(tmp_path):
    folder = shutil.copytree(corpus.ROOT / "examples/custom_ops", tmp_path / "ops")
    with (folder / "sinh.cc").open("a") as source:
        source.write(f"{SLOW_TO_COMPILE}// {uuid.uuid4()}")
    state = private_workspace(str(corpus.ROOT)).state
    flags = ["--config", folder / "targets.yaml", "--out", tmp_path / "dist"]
    with started("build", *flags, cwd=corpus.ROOT) as build:
        for compiler in wait_for(lambda: processes_in(state, "/sinh.cc"), build):
            os.kill(compiler, signal.SIGKILL)
        assert "lack of memory. Pass a lower --jobs" in build.stderr.read()
    assert build.returncode == 1
    assert not (tmp_path / "dist").exists()


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_packaging_that_is_cut_off_leaves_only_whole_files(android_copy, number, status):
    def aars():
        return {path.name: sha256_of(path) for path in android_copy.glob("aar/*")}

    dying = [sys.executable, "-c", DIES_AT_THIRD_RENAME, "package-aar", "--out", android_copy]
    assert subprocess.call([*dying, str(int(number))], preexec_fn=hear_ctrl_c) == status
    left = aars()
    forge("package-aar", "--out", android_copy)
    assert left.items() < aars().items()


def test_a_full_disk_is_named(tmp_path):
    script = 'mount -t tmpfs -o size=200k none "$1"; trap "find \\"$1\\" -type f" EXIT'
    result = with_mounts(script, tmp_path, *FLEX_ALONE, "--out", tmp_path, cwd=corpus.ROOT)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"No space left on device: '{tmp_path}" in result.stderr
    assert "Free some space" in result.stderr


def test_a_read_only_checkout_builds_into_another_folder(tmp_path):
    script, root = 'mount --bind -o ro "$1" "$1"', corpus.ROOT
    try:
        built = with_mounts(script, root, *FLEX_ALONE, "--out", tmp_path, cwd=root)
        assert built.returncode == 0, built.stderr
        refused = with_mounts(script, root, *FLEX_ALONE, "--out", "dist/x", cwd=root)
        assert "Read-only file system" in refused.stderr
        assert "--out" in refused.stderr
    finally:
        with_mounts(script, root, "clean", "--out", tmp_path, cwd=root)


def test_a_cache_whose_path_has_spaces_and_other_letters(tmp_path):
    cache = tmp_path / "José's cache 模型"
    cache.mkdir()
    for area in ("objects", "sources", "tools"):
        (cache / area).symlink_to(cache_root() / area)
    options = {"cwd": tmp_path, "env": {"TFLITE_FORGE_CACHE": str(cache)}}
    forge(*FLEX_ALONE, **options)
    forge("verify-symbols", **options)
    forge("clean", **options)
    assert {path.name for path in tmp_path.iterdir()} == {cache.name, "dist"}
