import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from invoke.context import Context

from tflite_forge.cli.command import command, optional_path, paths, print_json
from tflite_forge.errors import ForgeError, InputError


@command(
    path="Anybody's library, AAR, framework or Unity package, or a folder of them. Repeatable.",
    headers="The include folder that declares what --path must export.",
)
def verify_symbols(
    _: Context,
    path: Sequence[str] = (),
    headers: str | None = None,
    json: bool = False,
    config: str | None = None,
    out: str = "dist",
) -> None:
    """Check that libraries export what they declare, leak nothing, and can load."""
    from tflite_forge.verify.symbols.verify import verify_output_folder, verify_paths

    if headers and not path:
        raise InputError("--headers goes with --path. The output folder has its own headers.")
    if path:
        report = verify_paths(paths(path), optional_path(headers))
    else:
        report = verify_output_folder(Path(out).expanduser())
    if json:
        print_json(report)
    else:
        for file in report.checked:
            if not any(finding.file.startswith(file) for finding in report.findings):
                print(f"ok    {file}")
        for finding in report.findings:
            print(f"FAIL  {finding.file} {finding.message.removesuffix('.')}.")
        for note in report.notes:
            print(f"note: {note}")
    if report.findings:
        raise ForgeError(f"verification found {len(report.findings)} problem(s).")


@command(
    model="Run these models, not those that were built for. Repeatable.",
    platform="Only this target or family. Repeatable.",
    require_run="Fail if a model could not be run here.",
    adb="Run the Android targets on the phone or emulator that adb reaches.",
)
def verify_models(
    _: Context,
    model: Sequence[str] = (),
    platform: Sequence[str] = (),
    input_shape: Sequence[str] = (),
    input_dtype: Sequence[str] = (),
    require_run: bool = False,
    adb: bool = False,
    json: bool = False,
    config: str | None = None,
    out: str = "dist",
) -> None:
    """Run the models on the built libraries, and compare with each one's case.json."""
    from tflite_forge.verify.models.device import attached_device
    from tflite_forge.verify.models.verify import verify_output_folder

    outcomes = []
    folder = Path(out).expanduser()
    device = attached_device() if adb else None
    for outcome in verify_output_folder(
        folder, platform, paths(model), input_shape, input_dtype, device
    ):
        outcomes.append(outcome)
        if not json:
            print(f"{outcome.status:8}{outcome.target}  {outcome.model}")
            print(textwrap.indent(outcome.detail, " " * 8), flush=True)
    counts = Counter(outcome.status for outcome in outcomes)
    summary = f"{counts['passed']} passed, {counts['failed']} failed, {counts['not run']} not run."
    if json:
        print_json({"version": 1, "results": outcomes})
    if counts["failed"] or (require_run and counts["not run"]):
        raise ForgeError(summary)
    if not json:
        print(summary)
