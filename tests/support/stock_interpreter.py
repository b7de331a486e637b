"""Runs calls in a stock Python runtime: MODULE DELEGATE MODEL CALLS RESULTS, the last two pickled.

It is a program of its own, so that it can run under an interpreter with an older NumPy.
"""

import importlib
import pickle
import sys
from pathlib import Path

import numpy as np

module, delegate, model, calls, results = sys.argv[1:]
runtime = importlib.import_module(f"{module}.interpreter")
interpreter = runtime.Interpreter(model, experimental_delegates=[runtime.load_delegate(delegate)])


def as_array(values, dtype, shape):
    # The binding misreads a string in an array with no dimensions, unless its type is bytes.
    return (
        np.array(values[0])
        if (dtype, shape) == ("object", ())
        else np.array(values, dtype).reshape(shape)
    )


def run(signature, inputs):
    if signature is not None:
        return interpreter.get_signature_runner(signature)(**inputs)
    for each in interpreter.get_input_details():
        interpreter.resize_tensor_input(each["index"], inputs[each["name"]].shape)
    interpreter.allocate_tensors()
    for each in interpreter.get_input_details():
        interpreter.set_tensor(each["index"], inputs[each["name"]])
    interpreter.invoke()
    return {o["name"]: interpreter.get_tensor(o["index"]) for o in interpreter.get_output_details()}


outputs = []
for signature, inputs in pickle.loads(Path(calls).read_bytes()):
    got = run(signature, {name: as_array(*parts) for name, parts in inputs.items()})
    outputs.append({name: (a.ravel().tolist(), a.dtype.name, a.shape) for name, a in got.items()})
Path(results).write_bytes(pickle.dumps(outputs))
