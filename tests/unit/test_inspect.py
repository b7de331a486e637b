import json
import re

import pytest
from support import corpus
from support.cli import forge, forge_json, repeated
from support.model_builder import Node, custom_node, write_model


@pytest.fixture(scope="module")
def inspected():
    models = forge_json("inspect", *repeated("--model", corpus.available(corpus.FOLDERS)))["models"]
    return dict(zip(corpus.FOLDERS, models, strict=True))


def comparable(ops):
    """Without what depends on the version of TensorFlow that recorded them."""
    # It had no name for op 206.
    ops = json.loads(json.dumps(ops).replace("UNKNOWN_206", "STABLEHLO_COMPOSITE"))
    ops["builtin_ops"].sort(key=lambda op: op["code"])
    for op in ops["flex_ops"]:
        # Our patch drops the parentheses that some of upstream's macros put around a class.
        spelled = (op["kernel_class"] or "").strip("()")
        op["kernel_class"] = re.sub(r"(?:::(?:tensorflow::)?)?(u?int\d+)(?:_t)?", r"\1", spelled)
    return ops


@pytest.mark.parametrize("name", corpus.WITH_RECORDED_OPS)
def test_json_agrees_with_tensorflow(inspected, name):
    recorded = corpus.recorded_ops(name)
    assert comparable({key: inspected[name][key] for key in recorded}) == comparable(recorded)


def test_text_says_why_flex_is_needed_and_how_to_avoid_it():
    text = forge("inspect", "--model", corpus.model("lstm_dynamic")).stdout
    assert "TensorListReserve element_dtype=float32" in text
    assert "fixed batch size" in text
    assert "float32[?, ?, " in text
    assert "Flex is not needed" in forge("inspect", "--model", corpus.model("cnn_float")).stdout


def test_the_verdict_is_that_of_build(tmp_path):
    good = corpus.model("cnn_float")
    bad = write_model(tmp_path / "bad.tflite", Node(builtin=9999), custom_node("Mine"))
    flags = repeated("--flex-ops-from", [good, bad])
    accepted, refused = forge_json("inspect", *flags)["models"]
    assert (accepted["buildable"], accepted["refusals"]) == (True, [])
    assert not refused["buildable"]
    assert [each["cause"] for each in refused["refusals"]] == [
        "it uses the builtin op 9999",
        "the custom op Mine has no kernel",
    ]
    first, _, second = forge("inspect", *flags).stdout.partition(str(bad))
    assert "`build` accepts it" in first and "`build` refuses it" in second
    from_build = forge("build", *flags, "--out", tmp_path, exits=2).stderr
    for each in refused["refusals"]:
        for text in (second, from_build):
            assert each["cause"] in text and each["remedy"] in text


def test_the_verdict_follows_the_matrix(tmp_path):
    write_model(tmp_path / "m.tflite", custom_node("Mine"), custom_node("Mfcc"))

    def said():
        return forge("inspect", "--model", "m.tflite", cwd=tmp_path).stdout

    assert "Mfcc (ships with tflite-forge)" in said()
    assert "Mine (you supply its kernel)" in said() and "`build` refuses it" in said()
    (tmp_path / "targets.yaml").write_text("version: 1\ncustom_ops: {Mine: {kind: app}}")
    assert "Mine (the app registers it)" in said() and "`build` accepts it" in said()
    (tmp_path / "targets.yaml").write_text("version: 1\ncomponents: [flex]")
    assert "Mine has no kernel" not in said()


def test_a_faulty_matrix_is_an_error_only_if_it_was_asked_for(tmp_path):
    (tmp_path / "targets.yaml").write_text("version: 7")
    flags = ["inspect", "--model", corpus.model("cnn_float")]
    result = forge(*flags, cwd=tmp_path)
    assert "CONV_2D" in result.stdout and "ignore the matrix" in result.stderr
    forge(*flags, "--config", "targets.yaml", cwd=tmp_path, exits=2)


def test_overrides_change_only_the_inputs_they_name():
    path = corpus.model("flex_only_in_while")
    (model,) = forge_json(
        "inspect", "--model", path, "--input-shape", "x=2,3", "--input-dtype", "x=Float64"
    )["models"]
    inputs = {
        each["name"]: (each["dtype"], each["shape"]) for each in model["subgraphs"][0]["inputs"]
    }
    assert inputs == {
        "serving_default_x:0": ("float64", [2, 3]),
        "serving_default_count:0": ("int32", []),
    }


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--input-shape", "z=1"], "count, serving_default_count:0"),
        (["--input-shape", "x=1,two"], "1,224,224,3"),
        (["--input-dtype", "x=flaot32"], "'float32'"),
        (["--no-such-flag"], "--no-such-flag"),
        (["--model", "absent.tflite"], "absent.tflite"),
    ],
)
def test_bad_flags_exit_2(flags, said):
    assert (
        said
        in forge("inspect", "--model", corpus.model("flex_only_in_while"), *flags, exits=2).stderr
    )


def test_nothing_is_downloaded(tmp_path):
    forge("inspect", env={"TFLITE_FORGE_CACHE": str(tmp_path)})
    assert not list(tmp_path.iterdir())
