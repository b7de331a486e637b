import contextlib
import zipfile

import pytest
import tflite
from hypothesis import given, settings
from hypothesis import strategies as st
from support import corpus
from support.model_builder import DT_FLOAT, Node, build_model, custom_node, flex_node, write_model

from tflite_forge.errors import InputError
from tflite_forge.models import flatbuffer
from tflite_forge.models.reader import find_models, read_model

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
