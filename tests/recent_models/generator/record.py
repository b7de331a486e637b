"""Writes the case of a model that scripts/export_transformers.py exported, from LiteRT's outputs.

The tolerance is measured, as the effect of changing the last bit of some float constants. That is
what another processor's rounding does. With int8 weights it is large, because each layer rounds
its input to 8 bits. TFLite's own kernels do that another way, so such a case needs XNNPACK.
"""

import argparse
from importlib.metadata import version
from pathlib import Path

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from .case_file import case_text
from .recipe import DEFAULT, Made, Step
from .replay import load

TRIALS = 8
MARGIN = 2  # over the widest gap of the trials
# A tolerance above this share of the output's standard deviation would pass a wrong runtime.
MAX_SHARE = 0.5


def nudged(model, rng):
    data = bytearray(model)
    # The arrays of the unpacked model are views of `data`.
    unpacked = schema.ModelT.InitFromPackedBuf(data, 0)
    tensors = (tensor for graph in unpacked.subgraphs for tensor in graph.tensors)
    for index in sorted({t.buffer for t in tensors if t.type == schema.TensorType.FLOAT32}):
        buffer = unpacked.buffers[index]
        content = buffer.data
        if content is None:
            content = memoryview(data)[buffer.offset : buffer.offset + buffer.size]
        values = np.frombuffer(content, np.float32)
        values[:] = np.where(rng.random(values.size) < 0.5, np.nextafter(values, 0), values)
    return bytes(data)


def run(model, tensors, xnnpack=True):
    runner = load(model, xnnpack).get_signature_runner(DEFAULT)
    inputs = {name: tensors[name] for name in sorted(runner.get_input_details())}
    return Step(DEFAULT, inputs, runner(**inputs))


def record(folder):
    model, tensors = (folder / "model.tflite").read_bytes(), np.load(folder / "tensors.npz")
    step = run(model, tensors)
    ((name, golden),) = step.outputs.items()

    def gap(other):
        return abs(other.outputs[name] - golden).max()

    rng = np.random.default_rng(0)
    widest = max(gap(run(nudged(model, rng), tensors)) for _ in range(TRIALS))
    atol = max(float(f"{MARGIN * widest:.2g}"), Made.atol)
    error = np.sqrt(np.mean((golden - tensors[name]) ** 2))
    print(
        f"{folder.name}: atol {atol}, standard deviation {golden.std():.3g}, "
        f"RMS error from PyTorch {error:.2g}, "
        f"widest gap without XNNPACK {gap(run(model, tensors, xnnpack=False)):.2g}"
    )
    description = f"{folder.name}, from ai-edge-litert {version('ai-edge-litert')} with XNNPACK."
    if not atol <= MAX_SHARE * tensors[name].std():
        atol = Made.atol
        description += " Rounding moves it too far to hold on another kind of processor."
    print(description)
    (folder / "case.json").write_text(case_text(description, Made(model, [step], atol=atol)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    for folder in parser.parse_args().folders:
        record(folder)


if __name__ == "__main__":
    main()
