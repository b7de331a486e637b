"""Compares inference with stock: python -m scripts.benchmarks.inference STOCK_PYTHON OUT

OUT is an output folder with linux-x86_64 in it; each of its models that has one signature and a
case with numeric inputs is timed on one thread.
STOCK_PYTHON has tensorflow-cpu 2.14.1. A Python binding adds a few microseconds to each of stock's
calls, which favours us on the smallest models.
"""

import pickle
import subprocess
import sys
from pathlib import Path

from tflite_forge.models.reader import read_model
from tflite_forge.plan.flex import calls_functions
from tflite_forge.receipt import read_built_target
from tflite_forge.verify.models.case import case_path, read_case
from tflite_forge.verify.models.child import run_calls
from tflite_forge.verify.models.runtime import runtime_for

REPEATS = 200
STOCK = """
import os, pickle, sys, time
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
import numpy as np, tensorflow as tf

repeats, models = pickle.load(sys.stdin.buffer)
for path, inputs in models.items():
    interpreter = tf.lite.Interpreter(path, num_threads=1)
    arrays = {
        each["index"]: np.frombuffer(data, each["dtype"]).reshape(shape)
        for each in interpreter.get_input_details()
        for data, shape in [inputs[each["name"]]]
    }
    for index, array in arrays.items():
        interpreter.resize_tensor_input(index, array.shape)
    interpreter.allocate_tensors()
    times = []
    for _ in range(repeats):
        for index, array in arrays.items():
            interpreter.set_tensor(index, array)
        start = time.perf_counter_ns()
        interpreter.invoke()
        times.append(time.perf_counter_ns() - start)
    print(min(times))
"""


def main(stock_python: str, out: str) -> None:
    built = read_built_target(Path(out, "linux-x86_64"))
    runtime = runtime_for(built.receipt.target)
    ours, inputs = {}, {}
    for model in (read_model(Path(each.path)) for each in built.receipt.models):
        case = case_path(model.path)
        if not case or len(model.signatures) > 1 or any(map(calls_functions, model.ops().flex)):
            continue
        call = read_case(case).steps[0].call()
        if any(array.dtype == object for array in call.inputs.values()):
            continue
        results = run_calls(runtime, built.library("core"), model.path, [call], repeats=REPEATS)
        ours[model.path] = results.nanoseconds[0]
        tensors = model.entry_points()[call.signature]
        inputs[str(model.path)] = {
            tensors[name].name: (array.tobytes(), array.shape)
            for name, array in call.inputs.items()
        }
    job = pickle.dumps((REPEATS, inputs))
    stock = subprocess.run([stock_python, "-c", STOCK], input=job, capture_output=True, check=True)
    for (path, own), theirs in zip(ours.items(), map(int, stock.stdout.split()), strict=True):
        times = f"{own / 1e3:.1f} us, stock {theirs / 1e3:.1f} us"
        print(f"{path.parent.name}: {times}, {own / theirs:.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
