"""Picks the built targets that go into one kind of package, once they are known to be sound."""

from collections.abc import Hashable
from pathlib import Path

from tflite_forge import formats
from tflite_forge.errors import ForgeError, InputError
from tflite_forge.formats import Format
from tflite_forge.receipt import BuiltTarget, built_targets
from tflite_forge.verify.symbols.findings import Report
from tflite_forge.verify.symbols.verify import check_built_target, require_no_findings


def fitting_formats(out: Path) -> list[Format]:
    found = built_targets(out)
    return [kind for kind in formats.DESCRIPTIONS if any(_fits(kind, each) for each in found)]


def _fits(kind: Format, built: BuiltTarget) -> bool:
    has_flex = "flex" in built.receipt.components
    return formats.takes(kind, built.receipt.target) and (has_flex or kind not in formats.NEED_FLEX)


def targets_for(kind: Format, out: Path) -> list[BuiltTarget]:
    everything = built_targets(out)
    if not any(_fits(kind, each) for each in everything):
        raise InputError(
            f"{out} has no {formats.DESCRIPTIONS[kind]} target"
            f"{' with Flex' if kind in formats.NEED_FLEX else ''}. Build one first."
        )
    found = [each for each in everything if formats.takes(kind, each.receipt.target)]
    seen: dict[Hashable, BuiltTarget] = {}
    report = Report()
    for built in found:
        built.require_unchanged()
        target = built.receipt.target
        if (other := seen.setdefault((target.platform, target.arch), built)) is not built:
            raise InputError(f"{other.folder} and {built.folder} have one ABI. Use separate --out.")
        if _abilities(built) != _abilities(found[0]):
            platforms = " ".join(f"--platform {each.folder.name}" for each in found)
            raise ForgeError(
                f"{found[0].folder} and {built.folder} were built for different ops or components, "
                f"so an app would work on one of them only. Build them together ({platforms}), "
                "or run `clean` and build the ones you want."
            )
        # An AAR is checked as a whole once it is made.
        if kind != "aar":
            check_built_target(report, built)
    require_no_findings(report)
    return found


def _abilities(built: BuiltTarget) -> object:
    receipt = built.receipt
    return set(receipt.components) - {"gpu"}, receipt.op_fingerprint
