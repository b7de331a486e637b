from collections.abc import Sequence
from pathlib import Path

from invoke.context import Context

from tflite_forge.cli.building import REQUEST_HELP, request_from_flags
from tflite_forge.cli.command import command, optional_count, optional_path, print_files


@command(
    **REQUEST_HELP,
    previous="The release.json to compare with. The default is the one in the output folder.",
    prebuilt="An output folder with targets that other machines built from this matrix.",
    sign="The gpg key to sign with.",
    require_run="Fail if a model could not be run here.",
)
def release(
    _: Context,
    platform: Sequence[str] = (),
    flex_ops_from: Sequence[str] = (),
    model: Sequence[str] = (),
    ops: Sequence[str] = (),
    component: Sequence[str] = (),
    ndk: str | None = None,
    jobs: str | None = None,
    previous: str | None = None,
    prebuilt: str | None = None,
    sign: str | None = None,
    require_run: bool = False,
    config: str | None = None,
    out: str = "dist",
) -> None:
    """Build, verify, run and package the whole matrix, with checksums, an SBOM and notes."""
    from tflite_forge.formats import RELEASE_FOLDER
    from tflite_forge.receipt import built_targets
    from tflite_forge.release import pipeline
    from tflite_forge.release.manifest import MANIFEST_NAME, read_manifest
    from tflite_forge.release.seal import read_sealed
    from tflite_forge.render.workspace import current_workspace

    folder = Path(out).expanduser()
    given = built_targets(Path(prebuilt).expanduser()) if prebuilt else []
    elsewhere = {built.receipt.target.name: built.folder for built in given}
    models = [*flex_ops_from, *model]
    request = request_from_flags(platform, models, ops, component, ndk, config, elsewhere)
    before = optional_path(previous) or next(folder.glob(f"{RELEASE_FOLDER}/{MANIFEST_NAME}"), None)
    options = pipeline.Options(
        prebuilt=elsewhere,
        previous=read_manifest(before) if before else None,
        signing_key=sign,
        require_run=require_run,
        jobs=optional_count("--jobs", jobs),
    )
    manifest = pipeline.release(request, current_workspace(), folder, options)
    print_files([folder / RELEASE_FOLDER / name for name in read_sealed(folder / RELEASE_FOLDER)])
    print(f"Version {manifest.version} is ready for `publish`.")


@command()
def publish(_: Context, config: str | None = None, out: str = "dist") -> None:
    """Upload the release to Maven and GitHub. It is safe to repeat, and replaces nothing."""
    from tflite_forge.config.matrix import load_matrix
    from tflite_forge.publish import pipeline

    count = 0
    for name in pipeline.publish(
        Path(out).expanduser(), load_matrix(optional_path(config)).publish
    ):
        print(f"Uploaded {name}", flush=True)
        count += 1
    print("Published." if count else "All of it was published already.")
