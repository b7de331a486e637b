"""Targets that another machine built, such as a Mac for iOS."""

from pathlib import Path

from tflite_forge import __version__
from tflite_forge.build.pipeline import op_fingerprint
from tflite_forge.errors import InputError
from tflite_forge.plan.units import Plan
from tflite_forge.receipt import RECEIPT_NAME, read_built_target


def prebuilt_files(folder: Path, plan: Plan) -> dict[str, bytes]:
    """The folder's content, if it is what `plan` would make here."""
    built = read_built_target(folder)
    receipt = built.receipt
    checks = {
        "row of the matrix": receipt.target == plan.target,
        "set of components": receipt.components == tuple(plan.units),
        "set of ops": receipt.op_fingerprint == op_fingerprint(plan),
        "choice of XNNPACK": receipt.xnnpack == plan.has_xnnpack,
        "version of tflite-forge": receipt.versions.get("tflite-forge") == __version__,
    }
    if differing := [what for what, is_same in checks.items() if not is_same]:
        raise InputError(
            f"{folder} was built with another {differing[0]}. Build it again from this matrix."
        )
    built.require_unchanged()
    names = [*(file.path for file in receipt.files), RECEIPT_NAME]
    return {name: (folder / name).read_bytes() for name in names}
