import flatbuffers
import pytest
import tflite
from ai_edge_litert import schema_py_generated as litert_schema
from hypothesis import given
from hypothesis import strategies as st
from support import corpus
from support.cli import forge
from support.model_builder import DT_FLOAT, Node, Quantization, flex_node, write_model

from tflite_forge.config.matrix import load_matrix
from tflite_forge.config.op_list import write_op_list
from tflite_forge.config.request import make_request
from tflite_forge.models.reader import read_model
from tflite_forge.plan.index import index
from tflite_forge.plan.op_attributes import op_attributes
from tflite_forge.plan.refusals import model_refusals, problems

OPS, TYPES = tflite.BuiltinOperator, tflite.TensorType
ERF = flex_node("Erf", T=DT_FLOAT)
MATRIX = load_matrix(corpus.ROOT / "targets.yaml")
TRUE = b"\x28\x01"  # an AttrValue


def blockwise(builtin=OPS.FULLY_CONNECTED, dtype=TYPES.INT4, **details):
    return Node(builtin=builtin, dtype=dtype, quantization=Quantization(**details))


def said_of(*models, matrix=MATRIX, **flags):
    return "\n".join(problems(make_request(matrix, platforms=["linux"], models=models, **flags)))


NEWER_OPS = [
    (Node(builtin=9999), "the builtin op 9999"),
    (Node(builtin=OPS.ADD, version=99), "version 99 of ADD"),
    (Node("Mfcc", version=99), "version 99 of Mfcc"),
    (Node(builtin=OPS.ADD, dtype=99), "tensors of type 99"),
]
NEWER_WEIGHTS = [
    (blockwise(kind=99), "quantization of kind 99"),
    (blockwise(block_shape=[1, 32]), "blockwise quantization with a block shape"),
]


@pytest.mark.parametrize(("node", "what"), NEWER_OPS + NEWER_WEIGHTS)
def test_a_newer_model_is_refused_for_core_but_not_for_flex(tmp_path, node, what):
    path = write_model(tmp_path / "m.tflite", node, ERF)
    cause, remedy = said_of(path).splitlines()
    assert cause == f"{path}: it uses {what}."
    assert "--component flex" in remedy and "from C, C++ or Python" in remedy
    assert said_of(path, components=["flex"]) == ""


@pytest.mark.parametrize(
    "node",
    [node for node, _ in NEWER_OPS]
    + [Node(builtin=OPS.STABLEHLO_ABS), flex_node("Erf", T=99), flex_node("Identity", T=99)],
)
def test_a_written_list_is_refused_as_its_model_is(tmp_path, node):
    model, listed = write_model(tmp_path / "m.tflite", node), tmp_path / "ops.yaml"
    write_op_list(listed, read_model(model).ops())
    assert str(model) in said_of(model)
    assert said_of(op_lists=[listed]) == said_of(model).replace(str(model), str(listed))


@pytest.mark.parametrize(
    "others",
    [[], [flex_node("Svd")], [flex_node("Erf", fast=TRUE)], [flex_node("ReduceDataset")]],
    ids=["no Flex op", "no kernel", "a newer attribute", "needs our core"],
)
def test_flex_alone_is_offered_only_where_it_would_work(tmp_path, others):
    said = said_of(write_model(tmp_path / "m.tflite", Node(builtin=9999), *others))
    assert "older converter" in said
    assert "--component flex" not in said


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=6))
def test_only_the_guilty_files_are_named(tmp_path_factory, kinds):
    folder = tmp_path_factory.mktemp("guilty")
    inputs, guilty = {"models": [], "op_lists": []}, set()
    for n, (is_newer, is_list) in enumerate(kinds):
        node = Node(builtin=OPS.ADD, version=99 if is_newer else 1)
        path = write_model(folder / f"{n}.tflite", node)
        if is_list:
            write_op_list(folder / f"{n}.yaml", read_model(path).ops())
            path = folder / f"{n}.yaml"
        inputs["op_lists" if is_list else "models"].append(path)
        guilty |= {f"{path}: it uses version 99 of ADD."} if is_newer else set()
    lines = said_of(*inputs["models"], op_lists=inputs["op_lists"]).splitlines()
    assert {line.strip() for line in lines[:-1]} == guilty


def test_three_of_120_models_take_three_lines_and_nothing_is_fetched(tmp_path):
    for n in range(120):
        node = Node(builtin=OPS.ADD, version=99 if n % 40 == 0 else 1)
        write_model(tmp_path / f"models/{n}.tflite", node)
    flags = ["--flex-ops-from", tmp_path / "models", "--out", tmp_path / "dist"]
    cache = tmp_path / "cache"
    said = forge("build", *flags, exits=2, env={"TFLITE_FORGE_CACHE": str(cache)}).stderr
    assert said.count(".tflite") == 3 and said.count("older converter") == 1
    assert all(f"/{n}.tflite" in said for n in (0, 40, 80))
    assert not cache.exists()


@pytest.mark.parametrize("spec", [None, [], [1, 2, 3]])
def test_a_quant_spec_is_refused_because_our_kernel_would_ignore_it(tmp_path, spec):
    model = litert_schema.ModelT.InitFromPackedBuf(corpus.model("int2_dense").read_bytes())
    operator = model.subgraphs[0].operators[0]
    assert operator.builtinOptionsType == litert_schema.BuiltinOptions.FullyConnectedOptions
    operator.builtinOptions.quantSpec = spec
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    path = tmp_path / "m.tflite"
    path.write_bytes(builder.Output())
    expected = [f"{path}: it uses the option quant_spec of FULLY_CONNECTED."] if spec else []
    assert said_of(path).splitlines()[:1] == expected


def test_an_op_code_that_no_node_uses_still_stops_the_load(tmp_path):
    path = write_model(tmp_path / "m.tflite", ERF, unused=[Node(builtin=9999)])
    assert "the builtin op 9999" in said_of(path)


def test_an_op_with_a_name_but_no_kernel_is_not_called_newer(tmp_path):
    said = said_of(write_model(tmp_path / "m.tflite", Node(builtin=OPS.STABLEHLO_ABS)))
    assert "STABLEHLO_ABS has no kernel" in said and "LiteRT" not in said


def test_the_users_kernel_may_have_any_version(tmp_path):
    (tmp_path / "targets.yaml").write_text("version: 1\ncustom_ops: {Mfcc: {kind: app}}")
    path = write_model(tmp_path / "m.tflite", Node("Mfcc", version=99))
    assert said_of(path, matrix=load_matrix(tmp_path / "targets.yaml")) == ""


def test_weights_in_other_files_are_refused(tmp_path):
    path = write_model(tmp_path / "m.tflite", Node(builtin=OPS.ADD, external_buffer=1))
    assert "Tensor.external_buffer" in said_of(path) and "Export the model" in said_of(path)


@pytest.mark.parametrize(
    ("node", "what"),
    [
        (blockwise(), None),
        (blockwise(OPS.EMBEDDING_LOOKUP, zero_points=0), None),
        (blockwise(OPS.CONV_2D), "in CONV_2D"),
        (blockwise(dtype=TYPES.INT8), "of int8"),
        (blockwise(scale_dtype=TYPES.FLOAT32), "with float32 scales"),
        (blockwise(zero_points=1), "with zero points"),
    ],
)
def test_blockwise_weights_pass_only_in_the_form_that_the_kernels_read(tmp_path, node, what):
    refusals = model_refusals(read_model(write_model(tmp_path / "m.tflite", node)), MATRIX)
    expected = [f"it uses blockwise quantization {what}"] if what else []
    assert [each.cause for each in refusals] == expected


@pytest.mark.parametrize(
    ("zero", "other"),
    [
        (b"\x28\x00", TRUE),
        (b"\x18\x00", b"\x18\x01"),
        (b"\x25\0\0\0\0", b"\x25\0\0\0\x3f"),
        (b"\x12\x00", b"\x12\x01a"),
        (b"\x0a\x00", b"\x0a\x03\x1a\x01\x00"),
        (b"", b"\x30\x01"),
        (b"", b"\x3a\x00"),
        (b"", b"\x52\x00"),
    ],
    ids=["bool", "int", "float", "string", "list of one 0", "type", "shape", "function"],
)
def test_an_unknown_flex_attribute_is_refused_unless_it_is_zero(tmp_path, zero, other):
    harmless = flex_node("Erf", T=DT_FLOAT, fast=zero, _note=other)
    assert said_of(write_model(tmp_path / "zero.tflite", harmless)) == ""
    path = write_model(tmp_path / "other.tflite", harmless, flex_node("Erf", fast=other))
    for components in ([], ["flex"]):
        said = said_of(path, components=components)
        assert said.startswith(f"{path}: Erf sets the attribute 'fast'.\n")
        assert "LiteRT" not in said


def test_a_flood_of_causes_is_cut_short(tmp_path):
    nodes = (flex_node("Erf", **{f"\x1b{n}": TRUE}) for n in range(500))
    said = said_of(write_model(tmp_path / "m.tflite", *nodes))
    assert "and 480 more" in said and "\x1b" not in said


def test_every_op_that_can_be_built_has_its_attributes_listed():
    assert op_attributes().keys() == index().tensorflow_ops.keys()
    # From a macro, from helper functions, and from a definition of our own.
    assert op_attributes()["Erf"] == {"T"}
    assert op_attributes()["Conv2D"] >= {"padding", "explicit_paddings", "data_format"}
    assert op_attributes()["Bitcast"] == {"T", "type"}


@pytest.mark.parametrize("name", corpus.FOLDERS)
def test_no_converters_model_is_refused_for_an_attribute(name):
    refusals = model_refusals(read_model(corpus.model(name)), MATRIX)
    assert [each.cause for each in refusals if "attribute" in each.cause] == []
