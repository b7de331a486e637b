import contextlib
import io
import subprocess
import sys
import zipfile

import pytest
import tflite
from ai_edge_litert import schema_py_generated as litert_schema
from hypothesis import given, settings
from hypothesis import strategies as st
from support import corpus
from support.model_builder import (
    DT_FLOAT,
    Node,
    Quantization,
    build_model,
    custom_node,
    flex_node,
    write_model,
)

from tflite_forge.data_types import TFLITE_TYPES
from tflite_forge.errors import InputError
from tflite_forge.models import flatbuffer
from tflite_forge.models.reader import find_models, read_model
from tflite_forge.models.schema import schema

ERF = flex_node("Erf", T=DT_FLOAT)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS pointer"),
        (b"\xef\xbb\xbf\r\n<!DOCTYPE html><html>", "HTML"),
        (b"\x89HDF\r\n\x1a\n" + bytes(20), "Keras"),
        (b"PK\x03\x04" + bytes(20), ".keras"),
        (b"\x08\x01\x12\xa4\x01" + bytes(20), "SavedModel"),
        (b"just some text", "TFL3"),
        (corpus.model("transformer_erf").read_bytes()[:30_000], "cut short"),
        (corpus.model("transformer_erf").read_bytes()[:-40], "cut short"),
        (build_model([Node('Flex"); system("x')]), "not a valid op name"),
        (build_model([Node("a\nb")]), "not a valid op name"),
        (build_model([Node("FlexErf", b"\xff" * 9)]), "corrupt"),
        (build_model([ERF], external_buffer=(1000, 4)), "past the end"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "model.tflite"
    path.write_bytes(content)
    with pytest.raises(InputError) as error:
        read_model(path)
    assert str(path) in str(error.value)
    assert cause in str(error.value).replace(str(path), "")


@settings(max_examples=400)
@given(st.sampled_from(["multi_signature", "dataset_reduce", "custom_op_with_flex"]), st.data())
def test_a_mutated_model_is_read_or_refused(tmp_path_factory, name, data):
    content = bytearray(corpus.model(name).read_bytes())
    changes = st.tuples(st.integers(8, len(content) - 1), st.integers(0, 255))
    for position, byte in data.draw(st.lists(changes, min_size=1, max_size=12)):
        content[position] = byte
    path = tmp_path_factory.getbasetemp() / "mutated.tflite"
    path.unlink(missing_ok=True)
    path.write_bytes(content)
    with contextlib.suppress(InputError):
        assert read_model(path).ops() is not None


@settings(max_examples=300)
@given(st.data())
def test_a_mutated_blockwise_model_is_read_or_refused(tmp_path_factory, data):
    node = Node(builtin=9, dtype=17, intermediate=7, quantization=Quantization(block_shape=[1]))
    content = bytearray(build_model([node, flex_node("Erf", T=DT_FLOAT, fast=b"\x28\x01")]))
    changes = st.tuples(st.integers(8, len(content) - 1), st.integers(0, 255))
    for position, byte in data.draw(st.lists(changes, min_size=1, max_size=3)):
        content[position] = byte
    path = tmp_path_factory.getbasetemp() / "mutated blockwise.tflite"
    path.unlink(missing_ok=True)
    path.write_bytes(content)
    with contextlib.suppress(InputError):
        assert read_model(path).ops() is not None


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (schema().builtin_ops, litert_schema.BuiltinOperator),
        ({n: name.upper() for n, name in schema().tensor_types.items()}, litert_schema.TensorType),
        (schema().quantizations, litert_schema.QuantizationDetails),
    ],
)
def test_the_names_agree_with_litert(ours, theirs):
    assert ours
    assert ours == {getattr(theirs, name): name for name in ours.values()}


def test_the_newest_ops_and_types_have_names(tmp_path):
    nodes = (Node(builtin=206, dtype=number) for number in (18, 19, 20))
    model = read_model(write_model(tmp_path / "m.tflite", *nodes, flex_node("Cast", SrcT=29)))
    types = model.builtin_types["STABLEHLO_COMPOSITE"]
    assert [TFLITE_TYPES[name] for name in types] == [
        "kTfLiteBFloat16",
        "kTfLiteInt2",
        "kTfLiteUInt4",
    ]
    assert model.flex_nodes[0].type_attrs == {"SrcT": "DT_INT4"}
    assert not model.newer_features


def test_an_ops_types_include_intermediates_and_block_scales(tmp_path):
    ops, types = tflite.BuiltinOperator, tflite.TensorType
    lstm = Node(builtin=ops.LSTM, dtype=types.INT8, intermediate=types.INT16)
    dense = Node(builtin=ops.FULLY_CONNECTED, dtype=types.INT4, quantization=Quantization())
    model = read_model(write_model(tmp_path / "m.tflite", lstm, dense))
    assert {op.name: op.types for op in model.ops().builtin} == {
        "LSTM": ("int16", "int8"),
        "FULLY_CONNECTED": ("float16", "int4"),
    }


@pytest.mark.parametrize("name", corpus.FOLDERS)
def test_an_ops_types_cover_every_subgraph(name):
    theirs = litert_schema.ModelT.InitFromPackedBuf(corpus.model(name).read_bytes())
    ours = read_model(corpus.model(name)).builtin_types
    for graph in theirs.subgraphs:
        for operator in graph.operators or ():
            code = theirs.operatorCodes[operator.opcodeIndex]
            op = schema().builtin_op(max(code.builtinCode, code.deprecatedBuiltinCode))
            lists = (operator.inputs, operator.outputs, operator.intermediates)
            touched = [n for each in lists if each is not None for n in each if n >= 0]
            types = {schema().tensor_type(graph.tensors[n].type) for n in touched}
            assert op == "CUSTOM" or types <= set(ours[op])


def test_a_builtin_op_that_is_listed_but_unused_is_needed_to_load_the_model(tmp_path):
    unused = [Node(builtin=tflite.BuiltinOperator.ABS), Node("Mine")]
    ops = read_model(write_model(tmp_path / "m.tflite", ERF, unused=unused)).ops()
    assert [op.name for op in ops.builtin] == ["ABS"]
    assert not ops.custom


def task_bundle(padding):
    content = io.BytesIO()
    content.write(bytes(padding))
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("detector.tflite", build_model([ERF]))
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("m.task", task_bundle(0), "MediaPipe Tasks bundle.*zipfile -e"),
        ("m.task", task_bundle(2), "MediaPipe Tasks bundle.*zipfile -e"),
        ("m.TASK", task_bundle(4096), "MediaPipe Tasks bundle.*zipfile -e"),
        ("m.task", build_model([]), "MediaPipe LLM bundle.*Pass a .tflite"),
        ("m.task", b"version https://git-lfs", "git lfs pull"),
        ("m.litertlm", b"LITERTLM\x01\0\0\0", "LiteRT-LM bundle.*litert-lm-peek"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bundle_says_what_it_is_alone_or_in_a_folder(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{said}"):
        read_model(tmp_path / name)
    with pytest.raises(InputError, match=f"no .tflite file.\n.*{name}: .*{said}"):
        find_models([tmp_path])


def test_unpacking_a_task_bundle_as_told_gives_its_models(tmp_path):
    (tmp_path / "m.task").write_bytes(task_bundle(2))
    subprocess.run([sys.executable, "-m", "zipfile", "-e", "m.task", "."], cwd=tmp_path, check=True)
    assert find_models([tmp_path]) == [tmp_path / "detector.tflite"]


def test_a_task_file_that_is_a_plain_model_is_read(tmp_path):
    path = write_model(tmp_path / "m.task", ERF)
    assert [op.name for op in read_model(path).ops().flex] == ["Erf"]
    with pytest.raises(InputError, match="is a TFLite model under another name"):
        find_models([tmp_path])


def test_weights_beyond_two_gigabytes_are_not_read(tmp_path):
    path = write_model(tmp_path / "big.tflite", ERF, external_buffer=(4096, 3 << 30))
    with path.open("r+b") as stream:
        stream.truncate(4096 + (3 << 30))
    assert [op.name for op in read_model(path).ops().flex] == ["Erf"]


def test_an_appended_zip_changes_nothing(tmp_path):
    path = write_model(tmp_path / "model.tflite", ERF)
    before = read_model(path).ops()
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("labels.txt", "cat")
    assert read_model(path).ops() == before


def test_too_many_operators_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(flatbuffer, "MAX_ITEMS", 50)
    path = write_model(tmp_path / "model.tflite", *[Node(builtin=tflite.BuiltinOperator.ABS)] * 20)
    with pytest.raises(InputError, match="limit"):
        read_model(path)


def test_custom_attributes_are_read(tmp_path):
    nodes = custom_node("Pool", size=[2, 3], mode="same"), Node("Opaque", b"\x00\x01\x02")
    assert read_model(write_model(tmp_path / "m.tflite", *nodes)).custom_attributes == {
        "Pool": ({"mode": "same", "size": [2, 3]},),
        "Opaque": (None,),
    }


def test_models_that_share_a_name_both_count(tmp_path):
    first = write_model(tmp_path / "a/model.tflite", ERF)
    second = write_model(tmp_path / "my models/model.TFLITE", ERF)
    (tmp_path / "a/._model.tflite").write_bytes(b"\x00\x05\x16\x07")
    assert find_models([tmp_path, first]) == [first, second]


def test_a_saved_model_folder_is_recognised(tmp_path):
    (tmp_path / "saved_model.pb").touch()
    with pytest.raises(InputError, match="SavedModel"):
        find_models([tmp_path])
