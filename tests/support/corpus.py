"""The test models: our own, and third-party ones if a shared corpus lies beside the checkout."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
OWN = ROOT / "tests/models"
THIRD_PARTY = ROOT.parent / "shared/corpus/real"

FOLDERS = {
    path.parent.name: path.parent
    for root in (OWN, THIRD_PARTY)
    for path in sorted(root.glob("*/model.tflite"))
}


def model(name):
    if name not in FOLDERS:
        pytest.skip(f"{name} is a third-party model, and {THIRD_PARTY} is absent")
    return FOLDERS[name] / "model.tflite"


def available(names):
    return [model(name) for name in names if name in FOLDERS]


def recorded_ops(name):
    return json.loads((model(name).parent / "ops.json").read_text())


WITH_GOLDEN = [
    name
    for name, folder in FOLDERS.items()
    if json.loads((folder / "case.json").read_text())["steps"]
]
WITH_FLEX = [name for name in WITH_GOLDEN if recorded_ops(name)["flex_ops"]]
CALLING_FUNCTIONS = [
    name
    for name in WITH_FLEX
    if any(op["function_attrs"] or op["op"] == "Case" for op in recorded_ops(name)["flex_ops"])
]
