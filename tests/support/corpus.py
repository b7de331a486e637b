"""The test models: our own, and others' if a shared corpus lies beside the checkout."""

import json
from pathlib import Path

import pytest

from tflite_forge.models.reader import read_model
from tflite_forge.plan.flex import calls_functions

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared/corpus"
OWN_RECENT = ROOT / "tests/recent_models"
_ROOTS = (ROOT / "tests/models", OWN_RECENT, SHARED / "real", SHARED / "recent")
# These need TensorFlow Text's kernels, which we do not build.
_TOKENIZERS = "recent/text_*/model.tflite"

FOLDERS = {
    path.parent.name: path.parent
    for root in _ROOTS
    for path in sorted(root.glob("*/model.tflite"))
    if not path.match(_TOKENIZERS)
}


def model(name):
    if name not in FOLDERS:
        pytest.skip(f"{name} is a shared model, and {SHARED} is absent")
    return FOLDERS[name] / "model.tflite"


def available(names):
    return [model(name) for name in names if name in FOLDERS]


def recorded_ops(name):
    """What TensorFlow's own tools say that the model needs."""
    return json.loads((model(name).parent / "ops.json").read_text())


WITH_RECORDED_OPS = [name for name, folder in FOLDERS.items() if (folder / "ops.json").exists()]
WITH_GOLDEN = [
    name
    for name, folder in FOLDERS.items()
    if json.loads((folder / "case.json").read_text())["steps"]
]
_FLEX_OPS = {name: read_model(model(name)).ops().flex for name in WITH_GOLDEN}
WITH_FLEX = [name for name, ops in _FLEX_OPS.items() if ops]
CALLING_FUNCTIONS = [name for name, ops in _FLEX_OPS.items() if any(map(calls_functions, ops))]
