from pathlib import Path

from invoke.context import Context

from tflite_forge.cli.command import command, optional_path, print_files


@command(merged="Also write one AAR that holds everything, for projects that use loose files.")
def package_aar(
    _: Context, merged: bool = False, config: str | None = None, out: str = "dist"
) -> None:
    """Verify the Android targets, and write AARs and a Maven repository."""
    from tflite_forge.config.matrix import load_matrix
    from tflite_forge.package.android import package_android

    packaging = load_matrix(optional_path(config)).packaging
    packages = package_android(Path(out).expanduser(), packaging, merged=merged)
    print_files(packages.aars)
    print(f"\nFor your app's build.gradle.kts:\n\n{packages.gradle}", end="")
