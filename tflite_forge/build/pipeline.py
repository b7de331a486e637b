"""From a request to dist/<target>/."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from tflite_forge import __version__, output_folder
from tflite_forge.archives import build_time
from tflite_forge.build import bazel
from tflite_forge.build.contents import gather
from tflite_forge.build.jobs import job_count
from tflite_forge.config.request import Request
from tflite_forge.errors import ForgeError
from tflite_forge.fetch.pins import source_pins, tool_pins
from tflite_forge.files import fingerprint_of, sha256_of
from tflite_forge.formats import folders_made_from
from tflite_forge.locations import NATIVE, PACKAGE, TEMPLATES
from tflite_forge.plan.planner import make_plans
from tflite_forge.plan.units import Plan
from tflite_forge.receipt import (
    RECEIPT_NAME,
    BuiltFile,
    BuiltFrom,
    BuiltTarget,
    Receipt,
    read_built_target,
)
from tflite_forge.render.libraries import make_package
from tflite_forge.render.workspace import Remote, Workspace, write_package


def render(request: Request, workspace: Workspace, jobs: int | None) -> None:
    plans = make_plans(request)
    with workspace.lock():
        _write(request, plans, workspace, jobs)


def build(request: Request, workspace: Workspace, out: Path, jobs: int | None) -> list[BuiltTarget]:
    plans = make_plans(request)
    models = tuple(BuiltFrom(path=str(m.path), sha256=sha256_of(m.path)) for m in request.models)
    toolkit = _toolkit_fingerprint()
    fingerprints = {plan.target.name: _fingerprint(request, plan, toolkit) for plan in plans}
    stale = [
        plan
        for plan in plans
        if not _is_current(out / plan.target.name, fingerprints[plan.target.name], request, models)
    ]
    if stale:
        with workspace.lock():
            _write(request, plans, workspace, jobs)
            bazel.build(workspace, [plan.target.name for plan in stale])
            for plan in stale:
                _install(request, plan, workspace, out, models, fingerprints[plan.target.name])
    return [read_built_target(out / plan.target.name) for plan in plans]


def _write(request: Request, plans: Sequence[Plan], workspace: Workspace, jobs: int | None) -> None:
    package = make_package(plans, request.kits)
    remote = Remote(request.matrix.remote_cache, request.matrix.remote_executor)
    write_package(workspace, package, jobs=job_count(jobs), remote=remote)


def _toolkit_fingerprint() -> str:
    digest = hashlib.sha256()
    for root in (PACKAGE, NATIVE, TEMPLATES):
        for path in sorted(root.rglob("*")):
            if path.is_file() and not {"__pycache__", "bundled"} & set(
                path.relative_to(root).parts
            ):
                digest.update(path.read_bytes())
    return digest.hexdigest()


def _fingerprint(request: Request, plan: Plan, toolkit: str) -> str:
    settings = [_app_ops(request), _toolchain(request, plan), build_time()[:6]]
    return fingerprint_of([toolkit, plan.target, plan.units, op_fingerprint(plan), settings])


def op_fingerprint(plan: Plan) -> str:
    selected = {entry for unit in plan.units.get("flex", ()) for entry in unit.selected or ()}
    own_kernels = [
        (kernel.name, kernel.function, [sha256_of(path) for path in kernel.sources])
        for kernel in plan.user_kernels
    ]
    typed = {unit.file: unit.kept_types for unit in plan.units.get("core", ()) if unit.kept_types}
    return fingerprint_of([[*plan.builtin_ops], [*plan.custom_ops], typed, selected, own_kernels])


def _is_current(
    folder: Path, fingerprint: str, request: Request, models: tuple[BuiltFrom, ...]
) -> bool:
    try:
        built = read_built_target(folder)
    except OSError, ForgeError:
        return False
    receipt = built.receipt
    is_same = (receipt.fingerprint, receipt.ops, receipt.models) == (
        fingerprint,
        request.ops,
        models,
    )
    return is_same and not built.changed_files()


def _app_ops(request: Request) -> tuple[str, ...]:
    return tuple(name for name, kernel in request.matrix.custom_ops.items() if kernel.kind == "app")


def _toolchain(request: Request, plan: Plan) -> str:
    kit = request.kits.get(plan.target.name)
    if plan.target.toolchain == "ndk":
        return str(kit)
    return f"builtin (clang {tool_pins()['clang'].version}){f' with {kit}' if kit else ''}"


def _install(
    request: Request,
    plan: Plan,
    workspace: Workspace,
    out: Path,
    models: tuple[BuiltFrom, ...],
    fingerprint: str,
) -> None:
    contents = list(gather(plan, workspace.outputs))
    for each in contents:
        budget = plan.target.size_budget.get(each.component) if each.kind == "library" else None
        if budget and len(each.data) > budget:
            raise ForgeError(
                f"{plan.target.name}: {each.path} is {len(each.data):,} bytes, over its "
                f"size_budget of {budget:,}. Drop some ops, or raise the budget in the matrix."
            )
    sources = sorted({name for names in plan.sources.values() for name in names})
    receipt = Receipt(
        target=plan.target,
        components=tuple(plan.units),
        toolchain=_toolchain(request, plan),
        versions={"tflite-forge": __version__, "bazel": tool_pins()["bazel"].version}
        | {name: source_pins()[name].version for name in sources},
        xnnpack=plan.has_xnnpack,
        ops=request.ops,
        app_ops=_app_ops(request),
        models=models,
        files=tuple(
            BuiltFile(
                path=each.path,
                kind=each.kind,
                component=each.component,
                size=len(each.data),
                sha256=hashlib.sha256(each.data).hexdigest(),
            )
            for each in contents
        ),
        op_fingerprint=op_fingerprint(plan),
        fingerprint=fingerprint,
    )
    files = {each.path: each.data for each in contents}
    files[RECEIPT_NAME] = msgspec.json.format(msgspec.json.encode(receipt), indent=1) + b"\n"
    output_folder.remove_folders(out, folders_made_from(plan.target))
    output_folder.replace_folder(out, plan.target.name, files)
