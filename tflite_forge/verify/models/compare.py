"""Compares a step's outputs with what its case expects."""

from collections.abc import Iterator

import numpy as np

from tflite_forge.verify.models.case import Case, Step, Tolerance, Value
from tflite_forge.verify.models.wire import Tensors


def differences(case: Case, step: Step, outputs: Tensors) -> Iterator[str]:
    for name, expected in step.outputs.items():
        if name not in outputs:
            yield f"there is no output {name!r}; the model has {', '.join(outputs)}"
            continue
        got = outputs[name]
        dtype = "string" if got.dtype == object else got.dtype.name
        if (dtype, got.shape) != (expected.dtype, expected.shape):
            yield f"{name} is {dtype}{list(got.shape)}, not {expected.dtype}{list(expected.shape)}"
        elif not case.nondeterministic and (
            why := _value_difference(got, expected, case.tolerance)
        ):
            yield f"{name}: {why}"


def _value_difference(got: np.ndarray, expected: Value, tolerance: Tolerance) -> str | None:
    got = got.ravel()
    is_real = got.dtype.kind in "fc"
    if summary := expected.summary:
        wide = got.astype(np.float64)
        statistics = [wide.min(), wide.max(), wide.mean(), np.abs(wide).mean()]
        got = np.append(wide[:: summary.stride][: len(summary.samples)], statistics)
        want = np.array(
            [*summary.samples, summary.min, summary.max, summary.mean, summary.mean_abs]
        )
    else:
        want = expected.array().ravel()

    if got.dtype == object:
        agrees = got == want
    elif is_real:
        got, want = (array.astype(np.result_type(array, np.float64)) for array in (got, want))
        agrees = np.isclose(got, want, tolerance.rtol, tolerance.atol, equal_nan=True)
    else:
        # Python's integers, because int64 can overflow and float64 can round.
        agrees = np.abs(got.astype(object) - want.astype(object)) <= tolerance.int_atol + 1e-9
    if agrees.all():
        return None
    first = int(np.argmin(agrees))
    count = agrees.size - np.count_nonzero(agrees)
    return f"{count} of {agrees.size} values differ; at {first}, {got[first]} is not {want[first]}"
