import pytest
from support import corpus
from support.cli import forge
from support.model_builder import DT_FLOAT, DT_INT64, custom_node, flex_node, write_model

from tflite_forge.config.matrix import load_matrix
from tflite_forge.config.request import make_request
from tflite_forge.plan.catalogue import libraries
from tflite_forge.plan.index import index, library_files
from tflite_forge.plan.planner import make_plans, notes

OPTIONAL = {"giflib", "icu", "libjpeg-turbo", "libpng", "re2", "zlib"}


def request_for(*models, config=None, **flags):
    return make_request(load_matrix(config), platforms=["android"], models=models, **flags)


def plan_for(*models, **flags):
    return make_plans(request_for(*models, **flags))[0]


def refusal(tmp_path, *flags):
    """With an empty cache, which must stay empty: nothing is fetched for a doomed build."""
    cache = tmp_path / "cache"
    result = forge(
        "build", *flags, "--out", tmp_path, exits=2, env={"TFLITE_FORGE_CACHE": str(cache)}
    )
    assert not cache.exists()
    return result.stderr


def test_the_index_covers_the_catalogue():
    listed = {
        file
        for name, each in libraries().items()
        if each.in_index
        for file in library_files()[name]
    }
    assert {file.path for file in index().files} == listed


def test_one_op_at_two_types_in_two_models_gets_both(tmp_path):
    models = [
        write_model(
            tmp_path / f"{dtype}/model.tflite", flex_node("Roll", T=dtype, Tshift=3, Taxis=3)
        )
        for dtype in (DT_FLOAT, DT_INT64)
    ]
    (roll,) = (u for u in plan_for(*models).units["flex"] if u.file.endswith("/roll_op.cc"))
    assert roll.selected == (
        "Roll RollOp<CPUDevice, ::int64_t, int32, int32>",
        "Roll RollOp<CPUDevice, float, int32, int32>",
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("transformer_erf", set()),
        ("lstm_dynamic", set()),
        ("text_unicode", {"icu"}),
        ("text_hash_classifier", {"icu", "re2"}),
        ("decode_jpeg", {"giflib", "libjpeg-turbo", "libpng", "zlib"}),
    ],
)
def test_optional_sources_are_used_only_when_needed(name, expected):
    assert OPTIONAL.intersection(plan_for(corpus.model(name)).sources["flex"]) == expected


def test_the_default_components_follow_the_models():
    assert list(plan_for(corpus.model("cnn_float")).units) == ["core"]
    assert list(plan_for(corpus.model("flex_only_in_while")).units) == ["core", "flex"]


def test_with_no_model_core_has_every_builtin(tmp_path):
    (tmp_path / "targets.yaml").write_text("version: 1")
    plan = plan_for(config=tmp_path / "targets.yaml")
    assert plan.builtin_ops == index().builtin_ops
    assert "TFLite_Detection_PostProcess" in plan.custom_ops


def test_custom_ops_that_tflite_ships_are_selected(tmp_path):
    names = ["MaxUnpooling2D", "Mfcc", "ParseExampleV2", "TFLite_Detection_PostProcess"]
    path = write_model(tmp_path / "model.tflite", *map(custom_node, names))
    assert list(plan_for(path).custom_ops) == names


def test_only_models_that_call_functions_get_a_note_and_the_code_for_it():
    for name, calls in (("dataset_reduce", True), ("lstm_dynamic", False)):
        assert bool(list(notes(request_for(corpus.model(name))))) == calls
        files = [unit.file for unit in plan_for(corpus.model(name)).units["flex"]]
        assert any("flex/functions/" in file for file in files) == calls


def test_all_missing_kernels_are_named_at_once(tmp_path):
    nodes = [flex_node(op, T=DT_FLOAT) for op in ("SentencepieceOp", "Double", "Svd", "Erf")]
    path = write_model(tmp_path / "model.tflite", *nodes, custom_node("Mine"))
    said = refusal(tmp_path, "--flex-ops-from", path)
    assert "SentencepieceOp belongs to TensorFlow Text" in said
    assert "Double is not an op of TensorFlow" in said
    assert "Svd has no kernel among TensorFlow's mobile sources" in said
    assert "the custom op Mine has no kernel" in said
    assert "Erf" not in said


def test_an_encoding_that_needs_tables_is_refused(tmp_path):
    content = corpus.model("text_utf16").read_bytes().replace(b"UTF-16-BE", b"Shift-JIS")
    (tmp_path / "model.tflite").write_bytes(content)
    assert "encoding 'Shift-JIS'" in refusal(tmp_path, "--flex-ops-from", tmp_path / "model.tflite")


def test_the_app_may_supply_a_custom_op(tmp_path):
    (tmp_path / "targets.yaml").write_text("version: 1\ncustom_ops: {Digamma: {kind: app}}")
    plan = plan_for(corpus.model("custom_op"), config=tmp_path / "targets.yaml")
    assert not plan.custom_ops and not plan.user_kernels


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("litert_blockwise", "blockwise quantization in ADD"),
        ("support_sentencepiece", "SentencepieceTokenizeOp belongs to TensorFlow Text"),
        ("tf_double_flex", "user code"),
    ],
)
def test_real_models_that_cannot_be_built(tmp_path, name, said):
    assert said in refusal(tmp_path, "--flex-ops-from", corpus.model(name))


def test_every_allowlisted_op_is_buildable_or_documented():
    documented = (corpus.ROOT / "docs/ops.md").read_text()
    lacking = [op for op, why in index().unavailable_ops.items() if why == "allowlisted"]
    assert [op for op in lacking if f"`{op}`" not in documented] == []


def test_a_builtin_kernel_keeps_the_types_of_every_model_and_list(tmp_path):
    def kept(*models, **flags):
        units = plan_for(*map(corpus.model, models), **flags).units["core"]
        return next(unit.kept_types for unit in units if unit.file.endswith("/conv.cc"))

    assert kept("cnn_float") == ("kTfLiteFloat32",)
    assert kept("cnn_float", "cnn_int8") == ("kTfLiteFloat32", "kTfLiteInt32", "kTfLiteInt8")
    listed = tmp_path / "ops.yaml"
    forge("inspect", "--model", corpus.model("cnn_int8"), "--write-ops", listed)
    assert kept(op_lists=[listed]) == kept("cnn_int8")
    listed.write_text("version: 1\nbuiltin: [CONV_2D]")
    assert kept("cnn_float", op_lists=[listed]) == ()


def test_no_other_kernel_relies_on_one_whose_types_are_dropped():
    files = index().files
    needed = (files[n] for file in files for n in file.needs if files[n] is not file)
    assert not [each.path for each in needed if libraries()[each.library].is_typed(each.path)]
