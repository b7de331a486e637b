import shutil

import pytest
from support import corpus
from support.cli import forge, forge_json
from support.tools import output_of

from tflite_forge.config.matrix import load_matrix
from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.starter import WORKFLOW, workflow_text

OURS = corpus.ROOT / ".github/workflows"


def test_an_app_gets_a_matrix_of_its_own_models(tmp_path):
    model = tmp_path / "src/my: assets, #1/modèle.tflite"
    for path in (model, tmp_path / "build/copy.tflite"):
        path.parent.mkdir(parents=True)
        shutil.copy(corpus.model("cnn_float"), path)
    forge("init", "--platform", "android", "--platform", "ios", cwd=tmp_path)
    assert load_matrix(tmp_path / "targets.yaml").models == (model,)
    plan = forge_json("targets", cwd=tmp_path)
    names = [each["name"] for each in plan["targets"]]
    assert names == ["android-arm64-v8a", "ios-arm64", "ios-simulator-arm64"]
    assert (plan["emulator"], plan["publish"]) == (True, False)


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "targets.yaml").write_text("mine")
    assert "targets.yaml" not in forge("init", cwd=tmp_path).stdout
    forge("init", cwd=tmp_path, exits=2)
    assert (tmp_path / "targets.yaml").read_text() == "mine"


@pytest.mark.parametrize("flags", [[], ["--source", "git+https://example.com/it's@v1"]], ids=bool)
def test_actionlint_accepts_the_workflows(tmp_path, flags):
    forge("init", *flags, cwd=tmp_path)
    actionlint = fetch_tool("test-actionlint") / "bin/actionlint"
    assert output_of(actionlint, tmp_path / WORKFLOW, *OURS.iterdir()) == ""


def test_our_release_workflow_is_the_one_that_users_get():
    assert (OURS / "release.yml").read_text() == workflow_text(".")
