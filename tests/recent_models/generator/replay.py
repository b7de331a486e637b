"""Replays the cases in LiteRT, with and without XNNPACK, to show that the goldens are right.

A figure is the worst error as a share of the tolerance. A low one leaves room for other processors.
"""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import numpy as np
from ai_edge_litert import pywrap_genai_ops
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import InterpreterWithCustomOps, OpResolverType

from . import MODELS
from .case_file import decode

ONLY_IN_XNNPACK = {"Convolution2DTransposeBias", "MaxPoolingWithArgmax2D", "MaxUnpooling2D"}


def custom_ops(name):
    model = schema.ModelT.InitFromPackedBuf((MODELS / name / "model.tflite").read_bytes(), 0)
    return {code.customCode.decode() for code in model.operatorCodes if code.customCode}


def share_of_tolerance(got, want, tolerance):
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        raise ValueError(f"got {got.dtype}{got.shape}, wanted {want.dtype}{want.shape}")
    exact = want.dtype.kind in "iub"
    got, want = got.astype(np.float64), want.astype(np.float64)
    allowed = tolerance["atol"] + tolerance["rtol"] * abs(want)
    if exact:
        allowed = max(tolerance["int_atol"], 1e-9)
    return np.nan_to_num(abs(got - want) / allowed, nan=np.inf).max(initial=0)


def call(runner, inputs):
    try:
        return runner(**inputs)
    except ValueError as error:
        # LiteRT's Python cannot hand over a dynamic output that is empty, though the call ran.
        details = runner.get_output_details()
        if "Invalid tensor size" not in str(error) or any(
            all(d["shape"]) for d in details.values()
        ):
            raise
        return {key: np.empty(d["shape"], d["dtype"]) for key, d in details.items()}


def load(model, xnnpack):
    interpreter = InterpreterWithCustomOps(
        model_content=model,
        custom_op_registerers=[pywrap_genai_ops.GenAIOpsRegisterer],
        num_threads=1,
        experimental_op_resolver_type=(
            OpResolverType.BUILTIN if xnnpack else OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        ),
    )
    interpreter.allocate_tensors()
    return interpreter


def worst_share(name, xnnpack):
    case = json.loads((MODELS / name / "case.json").read_text())
    interpreter = load((MODELS / name / "model.tflite").read_bytes(), xnnpack)
    worst = 0
    for step in case["steps"]:
        runner = interpreter.get_signature_runner(step["signature"])
        got = call(runner, {key: decode(tensor) for key, tensor in step["inputs"].items()})
        for key, tensor in step["outputs"].items():
            worst = max(worst, share_of_tolerance(got[key], decode(tensor), case["tolerance"]))
    return worst


def replay(name, xnnpack):
    """Whether the case matches, and the words for it. A child runs it, as LiteRT may crash."""
    if not json.loads((MODELS / name / "case.json").read_text())["steps"]:
        return True, "no golden"
    lacking = {op for op in custom_ops(name) if not op.startswith("odml.")}
    if lacking - ONLY_IN_XNNPACK if xnnpack else lacking:
        return True, "no kernel"
    with ProcessPoolExecutor(1) as child:
        try:
            share = child.submit(worst_share, name, xnnpack).result()
        except BrokenProcessPool:
            return False, "CRASHED"
        except (RuntimeError, ValueError) as error:
            return False, f"FAILED: {error}"
    return share <= 1, f"{share:.2f}" if share <= 1 else f"WRONG: {share:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    names = parser.parse_args().names or sorted(p.parent.name for p in MODELS.glob("*/case.json"))
    all_match = True
    for name in names:
        matches, with_xnnpack = replay(name, xnnpack=True)
        _, without = replay(name, xnnpack=False)
        print(f"{name:32} {with_xnnpack:10} without XNNPACK: {without}", flush=True)
        # Only XNNPACK decides: LiteRT's own attention kernel is wrong for several queries.
        all_match &= matches
    sys.exit(0 if all_match else 1)


if __name__ == "__main__":
    main()
