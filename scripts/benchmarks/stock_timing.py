"""Times calls in a stock runtime, under that runtime's own Python. inference.py starts it.

It reads one pickled call, then answers each pickled (threads, repeats) until its input ends.
"""

import contextlib
import importlib
import os
import pickle
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
module, path, signature, inputs = pickle.load(sys.stdin.buffer)
arrays = {
    name: np.array(values, None if dtype == "object" else dtype).reshape(shape)
    for name, (values, dtype, shape) in inputs.items()
}
started = time.perf_counter_ns()
runtime = importlib.import_module(module)


def measure(threads: int, repeats: int) -> tuple[int, int, int, dict[str, Any]]:
    interpreter = runtime.Interpreter(path, num_threads=threads)
    if signature is None:
        subgraph, places = 0, {t["name"]: t["index"] for t in interpreter.get_input_details()}
        results = {t["name"]: t["index"] for t in interpreter.get_output_details()}
    else:
        runner = interpreter.get_signature_runner(signature)
        subgraph, places, results = runner._subgraph_index, runner._inputs, dict(runner._outputs)
    # The public methods reach only the first subgraph, or would time more than Invoke.
    native = interpreter._interpreter
    for name, array in arrays.items():
        native.ResizeInputTensor(places[name], np.array(array.shape, np.int32), False, subgraph)
    native.AllocateTensors(subgraph)
    times = []
    for _ in range(repeats):
        for name, array in arrays.items():
            native.SetTensor(places[name], array, subgraph)
        start = time.perf_counter_ns()
        native.Invoke(subgraph)
        times.append(time.perf_counter_ns() - start)
    elapsed = time.perf_counter_ns() - started
    peak_kib = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    outputs = {name: native.GetTensor(at, subgraph).tolist() for name, at in results.items()}
    return min(times), elapsed, peak_kib, outputs


with contextlib.suppress(EOFError):
    while True:
        pickle.dump(measure(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
