"""Runs built libraries directly, for what verify-models does not report."""

import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from support import corpus
from support.tools import output_of
from tflite_forge.models.reader import read_model
from tflite_forge.receipt import built_targets, read_built_target
from tflite_forge.verify.models.case import read_case
from tflite_forge.verify.models.child import run_calls
from tflite_forge.verify.models.compare import differences
from tflite_forge.verify.models.runtime import runtime_for
from tflite_forge.verify.models.wire import Call


def case_of(name):
    return read_case(corpus.model(name).with_name("case.json"))


def run(out, name, calls=None, *, target=None, attach=(), processor=None, **options):
    (built,) = [read_built_target(out / target)] if target else built_targets(out)
    runtime = runtime_for(built.receipt.target)
    if processor:
        launcher = runtime.launcher or [shutil.which("qemu-x86_64")]
        runtime = replace(runtime, launcher=[*launcher, "-cpu", processor])
    calls = calls or [step.call() for step in case_of(name).steps]
    return run_calls(
        runtime,
        built.library("core"),
        corpus.model(name),
        calls,
        delegates=[built.library(component) for component in attach],
        **options,
    )


def assert_match(case, outputs):
    assert case.steps and not isinstance(outputs, str), outputs
    for step, got in zip(case.steps, outputs, strict=True):
        assert list(differences(case, step, got)) == []


def assert_products_match(out, name, *, most_rows, **options):
    """Small whole numbers, so that any order of adding gives the same result."""
    random = np.random.default_rng(0)
    limits = np.log([most_rows + 1, 900, 900])
    sizes = np.exp(random.uniform(0, limits, (150, 3))).astype(int)
    pairs = [
        {k: random.integers(-9, 9, (n, depth)).astype("f4") for k, n in [("a", a), ("b", b)]}
        for a, b, depth in sizes
    ]
    calls = [Call("serving_default", pair) for pair in pairs]
    for pair, got in zip(pairs, run(out, name, calls, **options).outputs, strict=True):
        np.testing.assert_array_equal(got["product"], pair["a"] @ pair["b"].T, strict=True)


def run_in_stock(folder, flex, name, *, python=sys.executable, module="ai_edge_litert"):
    """Returns the outputs, or what was printed if it failed."""
    calls = [
        (
            call.signature,
            {n: (a.ravel().tolist(), a.dtype.name, a.shape) for n, a in call.inputs.items()},
        )
        for call in (step.call() for step in case_of(name).steps)
    ]
    (folder / "calls").write_bytes(pickle.dumps(calls))
    script = Path(__file__).with_name("stock_interpreter.py")
    command = [python, "-P", script, module, flex, corpus.model(name), "calls", "results"]
    child = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if child.returncode:
        return child.stderr
    return [
        {
            name: np.array(values, dtype).reshape(shape)
            for name, (values, dtype, shape) in step.items()
        }
        for step in pickle.loads((folder / "results").read_bytes())
    ]


def assert_program_matches(folder, name, *command, **options):
    """For a program that takes a model and its inputs as examples/c does."""
    case, model = case_of(name), read_model(corpus.model(name))
    (step,), (signature,), graph = case.steps, model.signatures, model.subgraphs[0]
    alias = {t.name: n for n, t in [*signature.inputs.items(), *signature.outputs.items()]}
    files = [folder / f"{alias[tensor.name]}.bin" for tensor in graph.inputs]
    for path in files:
        path.write_bytes(step.call().inputs[path.stem].tobytes())
    lines = output_of(*command, model.path, *files, cwd=folder, **options).splitlines()
    outputs = {
        key: np.array(line.split(), step.outputs[key].dtype).reshape(step.outputs[key].shape)
        for key, line in zip((alias[tensor.name] for tensor in graph.outputs), lines, strict=True)
    }
    assert_match(case, [outputs])
