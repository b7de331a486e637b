import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import corpus
from support.cli import assert_goldens_match, build, forge, forge_json
from support.model_builder import DT_FLOAT, flex_node, write_model

from tflite_forge.build import bazel
from tflite_forge.files import sha256_of
from tflite_forge.render.workspace import private_workspace

FLEX = "linux-x86_64/lib/libtensorflowlite_flex.so"
ERF = corpus.model("transformer_erf")
CUSTOM_OPS = corpus.ROOT / "examples/custom_ops"


def build_flex(out, model, *flags, **options):
    return build(out, "linux-x86_64", [model], "--component", "flex", *flags, **options)


def actions_of(project):
    """From Bazel's record, which includes actions that its disk cache answered."""
    text = bazel.action_record(private_workspace(str(project))).read_text()
    actions = json.loads(f"[{re.sub(r'(?m)^}[{]', '},{', text)}]")
    return {(action["mnemonic"], Path(action["targetLabel"]).name) for action in actions}


def test_a_model_change_compiles_only_its_kernels_and_their_definitions(project, tmp_path):
    first = sha256_of(build_flex(project / "dist", ERF, cwd=project) / FLEX)
    assert len(actions_of(project)) > 50
    # Elsewhere, and with another name, a build gives the same bytes.
    assert first == sha256_of(build_flex(tmp_path / "other", ERF) / FLEX)

    cosine = write_model(project / "model.tflite", flex_node("Cos", T=DT_FLOAT))
    build_flex(project / "dist", cosine, cwd=project)
    assert actions_of(project) == {
        ("Compile", "cwise_op_cos.cc"),
        ("Compile", "math_ops.cc"),
        ("Link", "flex"),
    }

    record = bazel.action_record(private_workspace(str(project)))
    record.unlink()
    build_flex(project / "dist", cosine, cwd=project)
    assert not record.exists(), "Bazel ran although there was nothing to do"


def test_flex_alone_is_run_on_a_stand_in_core(tmp_path):
    assert_goldens_match(build_flex(tmp_path, corpus.model("flex_only_in_while")))


def test_an_op_list_needs_no_model(tmp_path):
    forge("inspect", "--model", ERF, "--write-ops", tmp_path / "ops.yaml")
    out = build(tmp_path / "dist", "host", [], "--ops", tmp_path / "ops.yaml")
    assert forge_json("verify-models", "--out", out)["results"][0]["status"] == "not run"
    assert_goldens_match(out, "--model", ERF)


def test_a_core_without_xnnpack_runs_its_model_and_names_a_type_that_it_lacks(tmp_path):
    (tmp_path / "targets.yaml").write_text("version: 1\ncore: {xnnpack: false}")
    build(tmp_path, "host", [corpus.model("cnn_int8")], "--config", tmp_path / "targets.yaml")
    assert_goldens_match(tmp_path)
    forge("verify-symbols", "--out", tmp_path)
    other = ["--model", corpus.model("cnn_float")]
    assert "without FLOAT32" in forge("verify-models", "--out", tmp_path, *other, exits=1).stdout
    assert (
        b"XNNPACK delegate"
        not in (tmp_path / "linux-x86_64/lib/libtensorflowlite_c.so").read_bytes()
    )


def test_plain_bazel_builds_what_render_wrote():
    forge("render", "--platform", "host", "--component", "flex")
    plain = subprocess.run(
        [*bazel.bazel_command(), "build", "//..."], cwd=corpus.ROOT, capture_output=True, text=True
    )
    assert plain.returncode == 0, plain.stderr
    assert "Build completed successfully" in plain.stderr


def test_kernels_of_the_users_own(tmp_path):
    forge("build", "--config", CUSTOM_OPS / "targets.yaml", "--out", tmp_path)
    assert_goldens_match(tmp_path)
    forge("verify-symbols", "--out", tmp_path)
    for path in corpus.available(["tf_custom_sinh", "tf_double_flex"]):
        assert "1 passed" in forge("verify-models", "--out", tmp_path, "--model", path).stdout


@pytest.mark.parametrize(
    ("added", "said"),
    [
        ("int broken(", r"sinh\.cc:\d+:\d+: error: "),
        ("int stray(); int used = stray();", "undefined symbol: stray"),
    ],
)
def test_a_failure_shows_its_cause_log_and_command(tmp_path, added, said):
    folder = shutil.copytree(CUSTOM_OPS, tmp_path / "ops")
    with (folder / "sinh.cc").open("a") as source:
        source.write(added)
    out = tmp_path / "dist"
    message = forge("build", "--config", folder / "targets.yaml", "--out", out, exits=1).stderr
    assert re.search(said, message)
    assert re.search(said, Path(re.search("Full log: (.*)", message)[1]).read_text())
    repeat = re.search("To repeat it: (.*)", message)[1]
    assert re.search(
        said, subprocess.run(repeat, shell=True, capture_output=True, text=True).stderr
    )
    assert not out.exists()


def test_a_size_budget_fails_the_build(tmp_path):
    config = tmp_path / "targets.yaml"
    config.write_text("version: 1\ntargets: {linux-x86_64: {size_budget: {flex: 100000}}}")
    build_flex(tmp_path / "dist", ERF, "--config", config, exits=1)
    assert not (tmp_path / "dist").exists()
