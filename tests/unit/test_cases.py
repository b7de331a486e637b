import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tflite_forge.errors import InputError
from tflite_forge.verify.models.case import Case, Generator, Step, Tolerance, Value, read_case
from tflite_forge.verify.models.compare import differences
from tflite_forge.verify.models.wire import pack_strings, unpack_strings


@given(st.integers(0, 2**32 - 1), st.integers(0, 50))
def test_the_generator_follows_its_recurrence(seed, count):
    state, expected = seed, []
    for _ in range(count):
        state = (1664525 * state + 1013904223) % 2**32
        expected.append(-1 + 3 * ((state >> 8) / 2**24))
    assert Generator(seed, -1, 2).values(count).tolist() == expected


@given(st.lists(st.binary()))
def test_strings_survive_packing(strings):
    assert unpack_strings(pack_strings(strings)) == strings


@pytest.mark.parametrize(
    ("dtype", "want", "got", "agrees"),
    [
        ("float32", 1.0, np.float32(1.00005), True),
        ("float32", 1.0, np.float32(1.001), False),
        ("float32", 1.0, np.float32("nan"), False),
        ("float32", 1.0, np.float64(1.0), False),
        ("complex64", [1, 2], np.complex64(1 - 2j), False),
        ("uint8", 0, np.uint8(1), True),
        ("uint8", 0, np.uint8(255), False),
        ("int64", 2**62, np.int64(2**62 + 2), False),
        ("string", "é", np.array("é".encode(), object), True),
        ("string", "a", np.array(b"b", object), False),
    ],
)
def test_comparison(dtype, want, got, agrees):
    step = Step(outputs={"y": Value(dtype, (), [want])})
    case = Case((step,), Tolerance(int_atol=1))
    assert (not list(differences(case, step, {"y": np.asarray(got)}))) == agrees


def test_a_missing_output_or_a_wrong_shape_differs():
    step = Step(outputs={name: Value("int32", (2,), [0, 0]) for name in "ab"})
    found = list(differences(Case((step,)), step, {"a": np.zeros((1, 2), np.int32)}))
    assert found == ["a is int32[1, 2], not int32[2]", "there is no output 'b'; the model has a"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_case_is_read_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "case.json").write_text('{"steps": [{"signature": "é"}]}\r\n', encoding)
    assert read_case(tmp_path / "case.json").steps == (Step("é"),)


@pytest.mark.parametrize("value", [{"values": [1]}, {"vales": [1, 2]}, {"values": [1, "x"]}, {}])
def test_a_bad_case_is_named(tmp_path, value):
    step = {"inputs": {"x": {"dtype": "int32", "shape": [2], **value}}}
    (tmp_path / "case.json").write_text(json.dumps({"steps": [step]}))
    with pytest.raises(InputError, match=r"case\.json"):
        read_case(tmp_path / "case.json")
