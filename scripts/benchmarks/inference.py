"""Compares inference with stock: python -m scripts.benchmarks.inference STOCK_PYTHON OUT

OUT is an output folder with linux-x86_64 in it; each of its models is timed on one thread.
STOCK_PYTHON has tensorflow-cpu 2.14.1. A Python binding adds a few microseconds to each of stock's
calls, which favours us on the smallest models.
"""

import subprocess
import sys
from pathlib import Path

from tflite_forge.models.overrides import InputOverrides
from tflite_forge.models.reader import read_model
from tflite_forge.receipt import read_built_target
from tflite_forge.verify.models.child import run_calls
from tflite_forge.verify.models.generated_inputs import generated_calls
from tflite_forge.verify.models.runtime import runtime_for

REPEATS = 200
STOCK = """
import os, sys, time
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
import numpy as np, tensorflow as tf

for path in sys.argv[2:]:
    interpreter = tf.lite.Interpreter(path, num_threads=1)
    interpreter.allocate_tensors()
    times = []
    for _ in range(int(sys.argv[1])):
        for each in interpreter.get_input_details():
            value = 0.5 if each["dtype"] == np.float32 else 0
            interpreter.set_tensor(each["index"], np.full(each["shape"], value, each["dtype"]))
        start = time.perf_counter_ns()
        interpreter.invoke()
        times.append(time.perf_counter_ns() - start)
    print(min(times))
"""


def main(stock_python: str, out: str) -> None:
    built = read_built_target(Path(out, "linux-x86_64"))
    runtime = runtime_for(built.receipt.target)
    ours = {}
    for model in (read_model(Path(each.path)) for each in built.receipt.models):
        calls = generated_calls(model, InputOverrides())
        if len(calls) == 1 and all(array.dtype != object for array in calls[0].inputs.values()):
            results = run_calls(runtime, built.library("core"), model.path, calls, repeats=REPEATS)
            ours[model.path] = results.nanoseconds[0]
    command = [stock_python, "-c", STOCK, str(REPEATS), *map(str, ours)]
    theirs = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    for (path, own), stock in zip(ours.items(), map(int, theirs), strict=True):
        print(f"{path}: {own / 1000:.1f} us, stock {stock / 1000:.1f} us, ratio {own / stock:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
