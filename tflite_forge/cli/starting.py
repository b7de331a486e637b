from collections.abc import Sequence
from pathlib import Path

from invoke.context import Context

from tflite_forge.cli.command import command, optional_path, paths, print_json, print_table


@command(
    model="A .tflite file or a folder of them. Repeatable. The default is each one under here.",
    platform="A target or a family. Repeatable. The default is android.",
    source="What the workflow's pip installs tflite-forge from, such as a git+https address.",
)
def init(
    _: Context,
    model: Sequence[str] = (),
    platform: Sequence[str] = (),
    source: str | None = None,
    config: str | None = None,
    out: str = "dist",
) -> None:
    """Write a starter matrix and a GitHub workflow into your app. It overwrites nothing."""
    from tflite_forge import starter
    from tflite_forge.config.matrix import load_matrix
    from tflite_forge.config.request import chosen_targets
    from tflite_forge.locations import DEFAULT_MATRIX
    from tflite_forge.models.reader import find_models

    matrix = optional_path(config) or Path(DEFAULT_MATRIX.name)
    platforms = platform or ["android"]
    chosen_targets(load_matrix(DEFAULT_MATRIX), platforms)
    find_models(paths(model))
    models = paths(model) or starter.models_under(matrix.parent)
    for path in starter.write_starter(matrix, models, platforms, source):
        print(f"Wrote {path}")
    if not source:
        print("For the workflow, set the repository variable TFLITE_FORGE_SOURCE on GitHub.")


@command()
def targets(_: Context, json: bool = False, config: str | None = None, out: str = "dist") -> None:
    """List the targets that the matrix asks for."""
    from tflite_forge.config.matrix import load_matrix
    from tflite_forge.config.request import chosen_targets

    matrix = load_matrix(optional_path(config))
    header = ("name", "os", "arch", "toolchain")
    rows = [(t.name, t.os, t.arch, t.toolchain) for t in chosen_targets(matrix, matrix.platforms)]
    if not json:
        print_table([name.title() for name in header], rows)
        return
    listed = [dict(zip(header, row, strict=True)) for row in rows]
    # The workflow skips the jobs that have nothing to do.
    jobs = {
        "emulator": bool(matrix.models) and any(each["os"] == "android" for each in listed),
        "publish": bool(matrix.publish.maven or matrix.publish.github),
    }
    print_json({"version": 1, "targets": listed, **jobs})
