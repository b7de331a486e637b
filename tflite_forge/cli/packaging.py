from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from invoke.context import Context

from tflite_forge.cli.command import command, optional_path, print_files

if TYPE_CHECKING:
    from tflite_forge.package.result import Packaged


@command(merged="Also write one AAR that holds everything, for projects that use loose files.")
def package_aar(
    _: Context, merged: bool = False, config: str | None = None, out: str = "dist"
) -> None:
    """Verify the Android targets, and write AARs and a Maven repository."""
    from tflite_forge.config.matrix import load_matrix
    from tflite_forge.package.android import package_android

    packaging = load_matrix(optional_path(config)).packaging
    _print([package_android(Path(out).expanduser(), packaging, merged=merged)])


@command(format="aar, sdk, unity, wheel or xcframework. Repeatable. The default is all that fit.")
def package(
    _: Context, format: Sequence[str] = (), config: str | None = None, out: str = "dist"
) -> None:
    """Verify what was built, and package it for Unity, Apple, C, Python or Android."""
    from tflite_forge.config.fields import flag_choices
    from tflite_forge.config.matrix import load_matrix
    from tflite_forge.formats import Format
    from tflite_forge.package import packagers

    kinds = flag_choices("--format", format, Format)
    packaging = load_matrix(optional_path(config)).packaging
    _print(packagers.package(Path(out).expanduser(), packaging, kinds))


def _print(packages: Sequence[Packaged]) -> None:
    print_files([path for each in packages for path in each.deliverables])
    for each in packages:
        print(f"\n{each.usage}", end="")
