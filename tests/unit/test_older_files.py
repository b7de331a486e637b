"""Files in older_files/ come from commit 731d6a0, which built TensorFlow 2.14.1. Never update them.

Its own code wrote the receipt and release.json, given a stand-in for each compiled library.
"""

from pathlib import Path

import msgspec
import pytest
from support import corpus

from tflite_forge.config.matrix import load_matrix
from tflite_forge.config.op_list import read_op_list
from tflite_forge.config.request import make_request
from tflite_forge.errors import InputError
from tflite_forge.plan.planner import make_plans
from tflite_forge.receipt import read_built_target
from tflite_forge.release.manifest import read_manifest
from tflite_forge.release.notes import release_notes
from tflite_forge.verify.models.case import read_case

OLDER = Path(__file__).parent / "older_files"


def plan_for(**inputs):
    matrix = load_matrix(OLDER / "targets.yaml")
    (plan,) = make_plans(make_request(matrix, platforms=["android"], **inputs))
    return plan


@pytest.mark.parametrize("listed", sorted(OLDER.glob("op_lists/*.yaml")), ids=lambda p: p.stem)
def test_an_op_list_keeps_all_that_its_model_needs(listed):
    got, needed = plan_for(op_lists=[listed]), plan_for(models=[corpus.model(listed.stem)])
    assert (got.builtin_ops, got.custom_ops) == (needed.builtin_ops, needed.custom_ops)
    assert got.units.get("flex") == needed.units.get("flex")
    for ours, least in zip(got.units["core"], needed.units["core"], strict=True):
        assert (ours.file, ours.unused_ops) == (least.file, least.unused_ops)
        assert set(ours.unused_types) <= set(least.unused_types)
        # No kept types means all of them.
        assert not ours.kept_types or set() < set(least.kept_types) <= set(ours.kept_types)


def test_only_version_1_gets_the_types_that_it_could_not_list(tmp_path):
    def types(version):
        (tmp_path / "ops.yaml").write_text(
            f"version: {version}\nbuiltin: [ADD, FULLY_CONNECTED, LSTM]\n"
            "builtin_types: {ADD: int8, FULLY_CONNECTED: int4, LSTM: int8}"
        )
        ops, _ = read_op_list(tmp_path / "ops.yaml", (), ())
        return [op.types for op in ops.builtin]

    assert types(1) == [("int8",), ("float16", "int4"), ()]
    assert types(2) == [("int8",), ("int4",), ("int8",)]
    with pytest.raises(InputError, match=r"versions 1 to 2, not '3'.*upgrade"):
        types(3)


def test_the_matrix_opens_and_keeps_its_version():
    matrix = load_matrix(OLDER / "targets.yaml")
    assert matrix.packaging.version == "2.14.1"
    assert matrix.targets["android-arm64-v8a"].default


def test_a_case_opens():
    first, *others = read_case(OLDER / "case.json").steps
    assert (first.inputs["count"].array(), len(others)) == (3, 2)


def test_a_receipt_opens():
    receipt = read_built_target(OLDER).receipt
    assert (receipt.target.name, receipt.versions["tensorflow"]) == ("linux-x86_64", "2.14.1")
    assert [(op.name, op.versions) for op in receipt.ops.custom] == [("Mfcc", ())]
    assert [op.types for op in receipt.ops.flex] == [{"T": "DT_FLOAT"}]


def test_a_release_can_be_the_previous_one():
    previous = read_manifest(OLDER)
    ops = [*previous.ops, "GELU"]
    notes = release_notes(
        msgspec.structs.replace(previous, version="2.22.0", ops=ops, previous=previous)
    )
    assert "Changes since 2.14.1" in notes and "Ops added: `GELU`" in notes
