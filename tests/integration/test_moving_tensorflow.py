import re
import shutil
import subprocess
import sys

from support import corpus
from support.tools import commit_all, without_checkout

from tflite_forge.fetch.sources import fetch_source
from tflite_forge.render.patches import patched_paths

CHANGED = "tensorflow/lite/delegates/xnnpack/xnnpack_delegate.cc"
REMOVED = "tensorflow/core/framework/metrics.h"


def test_a_checkout_is_pinned_and_each_patch_that_no_longer_applies_is_named(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "tensorflow"
    for name in ("tflite_forge", "scripts", "native"):
        shutil.copytree(corpus.ROOT / name, ours / name)
    for path in patched_paths("tensorflow") - {REMOVED} | {"LICENSE"}:
        (theirs / path).parent.mkdir(parents=True, exist_ok=True)
        added = b"// A new line.\n" * (path == CHANGED)
        (theirs / path).write_bytes(added + (fetch_source("tensorflow") / path).read_bytes())
    commit_all(theirs)

    flags = ["--version", "2.99.0", "--local", theirs]
    result = subprocess.run(
        [sys.executable, "-m", "scripts.pin_sources", "tensorflow", *flags],
        cwd=ours,
        env=without_checkout() | {"TFLITE_FORGE_CACHE": str(tmp_path / "cache")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert set(re.findall(r"does not apply to (\S+)", result.stderr)) == {CHANGED, REMOVED}
    assert "version: 2.99.0" in (ours / "tflite_forge/data/sources.yaml").read_text()
