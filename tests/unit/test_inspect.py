import pytest
from support import corpus
from support.cli import forge, forge_json, repeated


@pytest.fixture(scope="module")
def inspected():
    models = forge_json("inspect", *repeated("--model", corpus.available(corpus.FOLDERS)))["models"]
    return dict(zip(corpus.FOLDERS, models, strict=True))


@pytest.mark.parametrize("name", corpus.FOLDERS)
def test_json_agrees_with_tensorflow(inspected, name):
    recorded = corpus.recorded_ops(name)
    for op in recorded["flex_ops"]:
        # Our patch drops the parentheses that some of upstream's macros put around a class.
        if (op["kernel_class"] or "").startswith("("):
            op["kernel_class"] = op["kernel_class"][1:-1]
    assert {key: inspected[name][key] for key in recorded} == recorded


def test_text_says_why_flex_is_needed_and_how_to_avoid_it():
    text = forge("inspect", "--model", corpus.model("lstm_dynamic")).stdout
    assert "TensorListReserve element_dtype=float32" in text
    assert "fixed batch size" in text
    assert "float32[?, ?, " in text
    assert "Flex is not needed" in forge("inspect", "--model", corpus.model("cnn_float")).stdout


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
