"""Runs each model on each built target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tflite_forge.config.request import host_platform
from tflite_forge.errors import ForgeError, InputError
from tflite_forge.models.model import Model
from tflite_forge.models.overrides import InputOverrides, parse_overrides
from tflite_forge.models.reader import find_models, read_model
from tflite_forge.receipt import BuiltTarget, built_targets
from tflite_forge.verify.models.case import Case, case_path, read_case
from tflite_forge.verify.models.child import run_calls
from tflite_forge.verify.models.compare import differences
from tflite_forge.verify.models.device import Device
from tflite_forge.verify.models.generated_inputs import generated_calls
from tflite_forge.verify.models.runtime import CannotRun, runtime_for
from tflite_forge.verify.models.stand_in_core import stand_in_core


@dataclass(frozen=True)
class Outcome:
    target: str
    model: str
    status: Literal["passed", "failed", "not run"]
    detail: str


def verify_output_folder(
    out: Path,
    platforms: Sequence[str] = (),
    chosen_models: Sequence[Path] = (),
    input_shapes: Sequence[str] = (),
    input_dtypes: Sequence[str] = (),
    device: Device | None = None,
) -> Iterator[Outcome]:
    targets = _chosen_targets(out, platforms)
    chosen = find_models(chosen_models)
    paths = {t.folder: chosen or [Path(each.path) for each in t.receipt.models] for t in targets}
    present = {path for each in paths.values() for path in each if chosen or path.is_file()}
    models = {path: read_model(path) for path in sorted(present)}
    overrides = parse_overrides(input_shapes, input_dtypes, list(models.values()))
    for built in targets:
        built.require_unchanged()
        name = built.receipt.target.name
        if not paths[built.folder]:
            yield Outcome(name, "", "not run", "it was built from no model; pass --model")
        for path in paths[built.folder]:
            if reason := _why_not_run(built, models.get(path)):
                yield Outcome(name, str(path), "not run", reason)
            else:
                yield _run(built, models[path], overrides, device)


def _chosen_targets(out: Path, platforms: Sequence[str]) -> list[BuiltTarget]:
    everything = built_targets(out)
    chosen: dict[Path, BuiltTarget] = {}
    for given in platforms:
        name = host_platform() if given.lower() == "host" else given.lower()
        found = [t for t in everything if name in (t.receipt.target.name, t.receipt.target.os)]
        if not found:
            there = ", ".join(each.receipt.target.name for each in everything)
            raise InputError(f"--platform {given}: {out} has only {there}. Build it first.")
        chosen |= {each.folder: each for each in found}
    return list(chosen.values()) or everything


def _why_not_run(built: BuiltTarget, model: Model | None) -> str | None:
    if model is None:
        return "the model is no longer there; pass --model"
    if from_app := {op.name for op in model.ops().custom}.intersection(built.receipt.app_ops):
        return f"only the app has a kernel for {', '.join(sorted(from_app))}"
    return None


def _run(
    built: BuiltTarget, model: Model, overrides: InputOverrides, device: Device | None
) -> Outcome:
    target = built.receipt.target
    path = None if overrides.touch(model) else case_path(model.path)
    case = read_case(path) if path else Case(())
    extra = generated_calls(model, overrides, skip={step.signature for step in case.steps})

    def outcome(status: Literal["passed", "failed", "not run"], detail: str) -> Outcome:
        return Outcome(target.name, str(model.path), status, detail)

    try:
        runtime = runtime_for(target, device)
    except CannotRun as reason:
        return outcome("not run", str(reason))
    components = built.receipt.components
    delegates = []
    if "core" in components:
        core = built.library("core")
    elif "flex" not in components:
        return outcome("not run", "only the GPU delegate was built")
    else:
        delegates.append(built.library("flex"))
        try:
            core = stand_in_core(target, model)
        except InputError:
            return outcome("not run", "no core was built, and ours cannot run this model")

    calls = [step.call() for step in case.steps] + extra
    try:
        results = run_calls(runtime, core, model.path, calls, delegates=delegates)
    except ForgeError as error:
        hint = "\nIts inputs were generated. If it needs real ones, put a case.json beside it."
        return outcome("failed", f"{error}{hint if extra else ''}")
    wrong = [
        f"step {number}, {difference}"
        for number, (step, outputs) in enumerate(zip(case.steps, results.outputs, strict=False), 1)
        for difference in differences(case, step, outputs)
    ]
    if wrong:
        return outcome("failed", "\n".join(wrong))
    said = [f"{len(case.steps)} step(s) match {path.name}"] if path and case.steps else []
    if extra:
        said.append(f"{len(extra)} signature(s) ran on generated inputs, with nothing to compare")
    return outcome("passed", f"{'; '.join(said)} ({runtime.description})")
