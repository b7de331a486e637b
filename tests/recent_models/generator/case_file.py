"""Turns arrays into the tensors of case.json, and back. docs/verifying.md has the format."""

import base64
import json

import numpy as np


def encode(value):
    if isinstance(value, bytes):
        text = base64.b64encode(value).decode()
        return {"dtype": "string", "shape": [], "encoding": "base64", "values": [text]}
    array = np.asarray(value)
    flat = array.reshape(-1)
    if array.dtype.kind == "U":
        return {"dtype": "string", "shape": list(array.shape), "values": flat.tolist()}
    # Going through str gives the shortest decimal that reads back the same in the array's type.
    if array.dtype.kind == "c":
        values = [[float(str(v.real)), float(str(v.imag))] for v in flat]
    elif array.dtype.kind == "f":
        values = [float(str(v)) for v in flat]
    else:
        values = flat.tolist()
    return {"dtype": array.dtype.name, "shape": list(array.shape), "values": values}


def decode(tensor):
    values, dtype = tensor["values"], tensor["dtype"]
    if dtype == "string":
        to_bytes = base64.b64decode if tensor.get("encoding") == "base64" else str.encode
        values, dtype = [to_bytes(v) for v in values], object
    elif dtype.startswith("complex"):
        values = [complex(*pair) for pair in values]
    return np.array(values, dtype).reshape(tensor["shape"])


def case_text(description, made):
    """One line for each step, so that a change shows which steps it touched."""
    head = {
        "description": " ".join(description.split()),
        "tolerance": {"rtol": made.rtol, "atol": made.atol, "int_atol": made.int_atol},
    }
    if made.nondeterministic:
        head["nondeterministic"] = True
    steps = [
        {
            "signature": step.signature,
            "inputs": {name: encode(value) for name, value in step.inputs.items()},
            "outputs": {name: encode(value) for name, value in step.outputs.items()},
        }
        for step in made.steps
    ]
    fields = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in head.items())
    lines = ",\n".join("  " + json.dumps(s, separators=(",", ":"), allow_nan=False) for s in steps)
    return f'{{\n{fields} "steps": [\n{lines}\n ]\n}}\n'
