import sys
import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from invoke.context import Context

from tflite_forge.cli.command import command, optional_count, optional_path, paths, print_files

if TYPE_CHECKING:
    from tflite_forge.config.request import Request

REQUEST_HELP = {
    "platform": "A target, a family (android, linux) or host. Repeatable.",
    "flex_ops_from": "A .tflite file or a folder of them. Repeatable.",
    "model": "The same as --flex-ops-from.",
    "ops": "An op list from `inspect --write-ops`. Repeatable.",
    "component": "core, flex or gpu. Repeatable.",
    "ndk": "Build the Android targets with the NDK in this folder.",
    "jobs": "The most compilers to run at once. Memory may lower it.",
}


@command(**REQUEST_HELP)
def build(
    _: Context,
    platform: Sequence[str] = (),
    flex_ops_from: Sequence[str] = (),
    model: Sequence[str] = (),
    ops: Sequence[str] = (),
    component: Sequence[str] = (),
    ndk: str | None = None,
    jobs: str | None = None,
    config: str | None = None,
    out: str = "dist",
) -> None:
    """Build the libraries that the models need."""
    from tflite_forge.build import pipeline
    from tflite_forge.render.workspace import current_workspace

    started = time.monotonic()
    request = request_from_flags(platform, [*flex_ops_from, *model], ops, component, ndk, config)
    folder = Path(out).expanduser()
    results = pipeline.build(request, current_workspace(), folder, optional_count("--jobs", jobs))
    print_files([built.library(each) for built in results for each in built.receipt.components])
    for built in results:
        print(f"{built.receipt.target.name}: toolchain {built.receipt.toolchain}")
    print(f"Done in {time.monotonic() - started:.1f} s.")


@command(**REQUEST_HELP)
def render(
    _: Context,
    platform: Sequence[str] = (),
    flex_ops_from: Sequence[str] = (),
    model: Sequence[str] = (),
    ops: Sequence[str] = (),
    component: Sequence[str] = (),
    ndk: str | None = None,
    jobs: str | None = None,
    config: str | None = None,
    out: str = "dist",
) -> None:
    """Write the Bazel workspace that `build` would run, and stop."""
    from tflite_forge import process
    from tflite_forge.build import bazel, pipeline
    from tflite_forge.render.workspace import current_workspace

    request = request_from_flags(platform, [*flex_ops_from, *model], ops, component, ndk, config)
    workspace = current_workspace()
    pipeline.render(request, workspace, optional_count("--jobs", jobs))
    print(f"Wrote {workspace.package}. To build it with the Bazel that was fetched:")
    print(process.quoted(["cd", workspace.root]))
    print(process.quoted([*bazel.bazel_command(), "build", "//generated:all"]))


def request_from_flags(
    platforms: Sequence[str],
    models: Sequence[str],
    op_lists: Sequence[str],
    components: Sequence[str],
    ndk: str | None,
    config: str | None,
    built_elsewhere: Collection[str] = (),
) -> Request:
    from tflite_forge.config.matrix import load_matrix
    from tflite_forge.config.request import make_request
    from tflite_forge.plan.planner import notes

    request = make_request(
        load_matrix(optional_path(config)),
        platforms=platforms,
        components=components,
        models=paths(models),
        op_lists=paths(op_lists),
        ndk=optional_path(ndk),
        built_elsewhere=built_elsewhere,
    )
    for note in notes(request):
        print(f"note: {note}", file=sys.stderr)
    return request
