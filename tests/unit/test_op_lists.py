import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import corpus
from support.cli import forge

from tflite_forge.config.matrix import load_matrix
from tflite_forge.config.op_list import read_op_list, write_op_list
from tflite_forge.config.request import make_request
from tflite_forge.errors import InputError
from tflite_forge.opset import CustomOp, FlexOp, OpSet, union
from tflite_forge.plan.planner import make_plans


def plan_for(**inputs):
    (plan,) = make_plans(make_request(load_matrix(None), platforms=["linux"], **inputs))
    return plan


def kernels(plan):
    return {entry for unit in plan.units["flex"] for entry in unit.selected or () if " " in entry}


@pytest.fixture
def op_list(tmp_path):
    def write(text):
        (tmp_path / "ops.yaml").write_text(f"version: 1\n{text}")
        return tmp_path / "ops.yaml"

    return write


def test_a_written_list_plans_the_same_build_as_its_models(tmp_path):
    models = corpus.available(corpus.WITH_GOLDEN)
    flags = [part for path in models for part in ("--model", path)]
    forge("inspect", *flags, "--write-ops", tmp_path / "ops.yaml")
    assert plan_for(op_lists=[tmp_path / "ops.yaml"]) == plan_for(models=models)


def test_an_op_without_types_gets_all_of_them(op_list):
    assert kernels(plan_for(op_lists=[op_list("flex: [erf]")])) == {
        f"Erf UnaryOp<CPUDevice, functor::erf<{name}>>"
        for name in ("float", "double", "Eigen::half", "bfloat16")
    }


def test_models_and_lists_merge(op_list):
    plan = plan_for(
        models=[corpus.model("transformer_erf")], op_lists=[op_list("flex: {Erf: {T: float64}}")]
    )
    assert kernels(plan) == {
        f"Erf UnaryOp<CPUDevice, functor::erf<{t}>>" for t in ("float", "double")
    }
    assert "CONV_2D" not in plan.builtin_ops


def test_a_list_that_is_silent_on_builtins_gets_them_all(op_list):
    assert "CONV_2D" in plan_for(op_lists=[op_list("flex: [Erf]")]).builtin_ops
    assert list(plan_for(op_lists=[op_list("builtin: [add]")]).builtin_ops) == ["ADD"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("flex:\n  - Erf\n  - Softplas", "ops.yaml:4: .*Did you mean 'Softplus'"),
        ("builtin:\n  CONV2D: [1]", "ops.yaml:3: .*Did you mean 'CONV_2D'"),
        ("flex:\n  Erf:\n    - {T: flaot}", "ops.yaml:4: .*Did you mean 'float'"),
        ("flex:\n  Erf: {T: string}", "(?s)no CPU kernel for T=string.*float32"),
    ],
)
def test_mistakes_get_a_suggestion(op_list, text, said):
    with pytest.raises(InputError, match=said):
        plan_for(op_lists=[op_list(text)])


def test_numbers_that_had_no_name_when_a_list_was_written_get_theirs(op_list):
    text = (
        "builtin: {UNKNOWN_206: [1], UNKNOWN_9999: [1]}\n"
        "builtin_types: {UNKNOWN_206: [unknown_19, unknown_99, bfloat16]}\n"
        "flex: {Cast: {SrcT: unknown_29}}"
    )
    ops, _ = read_op_list(op_list(text), (), ["Cast"])
    assert {op.name: op.types for op in ops.builtin} == {
        "STABLEHLO_COMPOSITE": ("bfloat16", "int2", "unknown_99"),
        "UNKNOWN_9999": (),
    }
    assert ops.flex[0].types == {"SrcT": "DT_INT4"}


@pytest.mark.parametrize(
    ("text", "versions"), [("Mfcc", ()), ("[Mfcc]", ()), ("{Mfcc: [1, 2]}", (1, 2))]
)
def test_a_custom_op_may_come_with_versions(op_list, text, versions):
    ops, _ = read_op_list(op_list(f"custom: {text}"), (), ())
    assert [(op.name, op.versions) for op in ops.custom] == [("Mfcc", versions)]


def test_a_receipt_may_leave_out_the_versions_of_a_custom_op():
    ops = msgspec.json.decode('{"custom": [{"name": "Mfcc", "needed_by": ["m"]}]}', type=OpSet)
    assert ops.custom == (CustomOp(name="Mfcc", needed_by=("m",)),)


def test_a_file_of_the_users_is_not_overwritten(tmp_path):
    (tmp_path / "notes.yaml").write_text("mine")
    forge("inspect", "--write-ops", tmp_path / "notes.yaml", exits=2)
    assert (tmp_path / "notes.yaml").read_text() == "mine"


TYPES = st.dictionaries(
    st.sampled_from(["T", "Tidx", "null"]),
    st.sampled_from(["DT_FLOAT", "DT_HALF", "DT_BOOL"]),
    min_size=1,
)
OP_SETS = st.builds(
    OpSet,
    flex=st.lists(
        st.builds(FlexOp, name=st.sampled_from(["Erf", "Roll"]), types=TYPES, needed_by=st.just(()))
    ).map(tuple),
    builtin=st.just(()),
    custom=st.lists(
        st.builds(
            CustomOp,
            name=st.text("aé:#-' ~1", min_size=1),
            versions=st.lists(st.integers(1, 3)).map(tuple),
            needed_by=st.just(()),
        )
    ).map(tuple),
)


@given(OP_SETS, OP_SETS)
def test_union_ignores_order_and_repeats(first, second):
    assert union([first, second]) == union([second, first, second])


@given(OP_SETS)
def test_a_list_reads_back_as_it_was_written(tmp_path_factory, ops):
    path = tmp_path_factory.getbasetemp() / "round trip.yaml"
    write_op_list(path, union([ops]))
    read, _ = read_op_list(path, (), ("Erf", "Roll"))
    for kind in ("flex", "custom"):
        unattributed = tuple(
            msgspec.structs.replace(op, needed_by=()) for op in getattr(read, kind)
        )
        assert unattributed == getattr(union([ops]), kind)
