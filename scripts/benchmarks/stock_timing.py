"""Times calls in a stock runtime, under that runtime's own Python. inference.py starts it."""

import importlib
import os
import pickle
import sys
import time
from pathlib import Path

import numpy as np

os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
module, jobs = pickle.load(sys.stdin.buffer)
started = time.perf_counter_ns()
runtime = importlib.import_module(module)
for path, signature, inputs, threads, repeats in jobs:
    interpreter = runtime.Interpreter(path, num_threads=threads)
    if signature is None:
        subgraph, places = 0, {t["name"]: t["index"] for t in interpreter.get_input_details()}
    else:
        runner = interpreter.get_signature_runner(signature)
        subgraph, places = runner._subgraph_index, runner._inputs
    # The public methods reach only the first subgraph, or would time more than Invoke.
    native, arrays = interpreter._interpreter, {}
    for name, (values, dtype, shape) in inputs.items():
        arrays[places[name]] = np.array(values, None if dtype == "object" else dtype).reshape(shape)
        native.ResizeInputTensor(places[name], np.array(shape, np.int32), False, subgraph)
    native.AllocateTensors(subgraph)
    times = []
    for _ in range(repeats):
        for index, array in arrays.items():
            native.SetTensor(index, array, subgraph)
        start = time.perf_counter_ns()
        native.Invoke(subgraph)
        times.append(time.perf_counter_ns() - start)
    peak_kib = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    print(min(times), time.perf_counter_ns() - started, peak_kib)
