"""Compares inference with stock: python -m scripts.benchmarks.inference OUT RUNTIME PYTHON

OUT is an output folder with linux-x86_64. RUNTIME is tensorflow, which is timed on OUT's models
with Flex ops, or tflite_runtime or ai_edge_litert, which are timed on the rest. PYTHON has it.
"""

import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

import numpy as np

from tflite_forge.models.model import Model
from tflite_forge.models.overrides import parse_overrides
from tflite_forge.models.reader import read_model
from tflite_forge.plan.flex import calls_functions
from tflite_forge.receipt import read_built_target
from tflite_forge.verify.models.case import case_path, read_case
from tflite_forge.verify.models.child import run_calls
from tflite_forge.verify.models.generated_inputs import generated_calls
from tflite_forge.verify.models.runtime import runtime_for
from tflite_forge.verify.models.wire import Call, Tensors

ROUNDS = 12
NANOSECONDS_PER_ROUND = 4 * 10**7


class StockRun(NamedTuple):
    fastest: int
    since_import: int
    peak_kib: int
    outputs: dict[str, object]


def first_call(model: Model) -> Call:
    if case := case_path(model.path):
        return read_case(case).steps[0].call()
    return generated_calls(model, parse_overrides((), (), [model]), skip=set())[0]


@contextmanager
def in_stock(
    runtime: str, python: str, model: Model, call: Call
) -> Iterator[Callable[[int, int], StockRun]]:
    """Gives a function of the threads and the repeats."""
    module = f"{runtime}{'.lite.python' * (runtime == 'tensorflow')}.interpreter"
    inputs = {n: (a.ravel().tolist(), a.dtype.name, a.shape) for n, a in call.inputs.items()}
    command = [python, "-P", str(Path(__file__).with_name("stock_timing.py"))]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as child:

        def measure(threads: int, repeats: int) -> StockRun:
            assert child.stdin and child.stdout
            pickle.dump((threads, repeats), child.stdin)
            child.stdin.flush()
            return StockRun(*pickle.load(child.stdout))

        assert child.stdin
        pickle.dump((module, str(model.path), call.signature, inputs), child.stdin)
        yield measure


def largest_error(ours: Tensors, theirs: dict[str, object]) -> float:
    """As a share of each float output's largest value."""
    pairs = [(a, np.array(theirs[n])) for n, a in ours.items() if a.dtype.kind == "f" and a.size]
    return max((abs(a - b).max() / (abs(b).max() or 1) for a, b in pairs), default=0)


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
        repeats = max(5, min(5000, NANOSECONDS_PER_ROUND // first.nanoseconds[0]))
        cells = []
        with in_stock(stock_runtime, python, model, call) as measure:
            stock = measure(1, 1)
            for threads in (1, 2):
                # In turns, because a machine's speed drifts.
                ours, theirs = [], []
                for _ in range(ROUNDS):
                    timed = run_calls(
                        runtime, core, model.path, [call], threads=threads, repeats=repeats
                    )
                    ours += timed.nanoseconds
                    theirs.append(measure(threads, repeats).fastest)
                ratio = min(ours) / min(theirs)
                cells.append(f"{threads} thread(s) {min(ours) / 1e3:.1f} us, {ratio:.2f}x")
        cells.append(f"first result {until_first / stock.since_import:.3f}x")
        cells.append(f"memory {first.peak_kib / stock.peak_kib:.3f}x")
        cells.append(f"error {largest_error(first.outputs[0], stock.outputs):.0e}")
        print(f"{model.path.parent.name}: {'; '.join(cells)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
