"""Compares inference with stock: python -m scripts.benchmarks.inference OUT RUNTIME PYTHON

OUT is an output folder with linux-x86_64. RUNTIME is tensorflow, which is timed on OUT's models
with Flex ops, or tflite_runtime or ai_edge_litert, which are timed on the rest. PYTHON has it.
"""

import pickle
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from tflite_forge.models.model import Model
from tflite_forge.models.overrides import parse_overrides
from tflite_forge.models.reader import read_model
from tflite_forge.plan.flex import calls_functions
from tflite_forge.receipt import read_built_target
from tflite_forge.verify.models.case import case_path, read_case
from tflite_forge.verify.models.child import run_calls
from tflite_forge.verify.models.generated_inputs import generated_calls
from tflite_forge.verify.models.runtime import runtime_for
from tflite_forge.verify.models.wire import Call

NANOSECONDS_PER_MODEL = 2 * 10**8
Job = tuple[Model, Call, int, int]  # with threads and repeats


def first_call(model: Model) -> Call:
    if case := case_path(model.path):
        return read_case(case).steps[0].call()
    return generated_calls(model, parse_overrides((), (), [model]), skip=set())[0]


def in_stock(runtime: str, python: str, jobs: Sequence[Job]) -> list[list[int]]:
    """For each job: its fastest call, the time since the runtime's import began, and peak KiB."""
    module = f"{runtime}{'.lite.python' * (runtime == 'tensorflow')}.interpreter"
    plain = [
        (str(model.path), call.signature, inputs, *counts)
        for model, call, *counts in jobs
        for inputs in [
            {n: (a.ravel().tolist(), a.dtype.name, a.shape) for n, a in call.inputs.items()}
        ]
    ]
    printed = subprocess.check_output(
        [python, "-P", Path(__file__).with_name("stock_timing.py")],
        input=pickle.dumps((module, plain)),
        stderr=subprocess.DEVNULL,
    )
    return [list(map(int, line.split())) for line in printed.splitlines()]


def main(out: str, stock_runtime: str, python: str) -> None:
    built = read_built_target(Path(out, "linux-x86_64"))
    runtime, core = runtime_for(built.receipt.target), built.library("core")
    for model in (read_model(Path(each.path)) for each in built.receipt.models):
        if bool(model.flex_nodes) != (stock_runtime == "tensorflow"):
            continue
        if any(map(calls_functions, model.ops().flex)):
            continue  # Stock never finishes repeated calls of a tf.data model.
        call, started = first_call(model), time.perf_counter_ns()
        first = run_calls(runtime, core, model.path, [call])
        until_first = time.perf_counter_ns() - started
        repeats = max(10, min(2000, NANOSECONDS_PER_MODEL // first.nanoseconds[0]))
        jobs = [(model, call, 1, 1), (model, call, 1, repeats), (model, call, 2, repeats)]
        (_, loaded, peak_kib), *timed = in_stock(stock_runtime, python, jobs)
        cells = []
        for threads, (theirs, *_) in enumerate(timed, 1):
            results = run_calls(runtime, core, model.path, [call], threads=threads, repeats=repeats)
            (ours,) = results.nanoseconds
            cells.append(f"{threads} thread(s) {ours / 1e3:.1f} us, {ours / theirs:.2f}x")
        cells.append(f"first result {until_first / loaded:.3f}x")
        cells.append(f"memory {first.peak_kib / peak_kib:.3f}x")
        print(f"{model.path.parent.name}: {'; '.join(cells)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
