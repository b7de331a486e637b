"""Makes a release in the cache, and copies it to the output folder once every check has passed."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from tflite_forge import console, output_folder
from tflite_forge.archives import zip_bytes
from tflite_forge.build.pipeline import build
from tflite_forge.config.matrix import Packaging
from tflite_forge.config.request import Request
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import cache
from tflite_forge.files import under
from tflite_forge.formats import MAVEN_FOLDER, RELEASE_FOLDER, takes
from tflite_forge.package import packagers
from tflite_forge.package.licences import notices
from tflite_forge.package.maven import bundle_name, is_artifact
from tflite_forge.package.selection import fitting_formats
from tflite_forge.plan.planner import make_plans
from tflite_forge.receipt import BuiltTarget, built_targets
from tflite_forge.release import seal
from tflite_forge.release.manifest import MANIFEST_NAME, Manifest, make_manifest
from tflite_forge.release.notes import NOTES_NAME, release_notes
from tflite_forge.release.prebuilt import prebuilt_files
from tflite_forge.release.sbom import make_sbom
from tflite_forge.render.workspace import Workspace
from tflite_forge.verify.models import verify as models
from tflite_forge.verify.symbols import verify as symbols


@dataclasses.dataclass(frozen=True, kw_only=True)
class Options:
    prebuilt: Mapping[str, Path]  # by target
    previous: Manifest | None
    signing_key: str | None
    require_run: bool
    jobs: int | None


def release(request: Request, workspace: Workspace, out: Path, options: Options) -> Manifest:
    if options.signing_key:
        seal.sign(b"", options.signing_key)  # A bad key should fail before an hour of compiling.
    packaging, staging = request.matrix.packaging, workspace.state / RELEASE_FOLDER
    with cache.lock_for(staging):
        targets = _build(request, workspace, staging, options)
        outcomes = _verify(request, staging, options.require_run)
        manifest = make_manifest(packaging.version, targets, outcomes, options.previous)
        assets = _package(targets, staging, packaging, options.signing_key) | {
            "LICENSES.txt": notices(targets, *request.components),
            "sbom.cdx.json": make_sbom(targets, packaging),
            MANIFEST_NAME: msgspec.json.encode(manifest),
            NOTES_NAME: release_notes(manifest).encode(),
        }
        folders = output_folder.read_folders(staging)
        folders[RELEASE_FOLDER] = seal.sealed(assets, options.signing_key)
        output_folder.replace_everything(out, folders)
    return manifest


def _build(
    request: Request, workspace: Workspace, staging: Path, options: Options
) -> list[BuiltTarget]:
    here = tuple(each for each in request.targets if each.name not in options.prebuilt)
    output_folder.remove_folders(staging, keep=[each.name for each in here])
    for plan in make_plans(request):
        if folder := options.prebuilt.get(plan.target.name):
            output_folder.replace_folder(staging, plan.target.name, prebuilt_files(folder, plan))
    build(dataclasses.replace(request, targets=here), workspace, staging, options.jobs)
    return built_targets(staging)


def _verify(request: Request, staging: Path, require_run: bool) -> list[models.Outcome]:
    symbols.require_no_findings(symbols.verify_output_folder(staging))
    outcomes = []
    for each in models.verify_output_folder(staging, (), [model.path for model in request.models]):
        line = f"{each.status:8}{each.target}  {each.model}"
        if each.status == "failed" or (require_run and each.status == "not run"):
            raise ForgeError(f"Nothing was released, because of this:\n{line}\n{each.detail}")
        console.err.print(line)
        outcomes.append(each)
    return outcomes


def _package(
    targets: Sequence[BuiltTarget], staging: Path, packaging: Packaging, key: str | None
) -> dict[str, bytes]:
    kinds = packaging.formats or fitting_formats(staging)
    packaged = packagers.package(staging, packaging, kinds) if kinds else []
    assets = {path.name: path.read_bytes() for each in packaged for path in each.deliverables}
    folders = output_folder.read_folders(staging)
    if maven := folders.get(MAVEN_FOLDER):
        signed = seal.signatures({n: data for n, data in maven.items() if is_artifact(n)}, key)
        assets[bundle_name(packaging.version)] = zip_bytes(maven | signed)
    for built in targets:
        target = built.receipt.target
        if not any(takes(kind, target) for kind in kinds):
            stem = f"tensorflow-lite-{packaging.version}-{target.name}"
            shipped = (file.path for file in built.receipt.files if file.kind != "map")
            files = {name: folders[target.name][name] for name in shipped}
            assets[f"{stem}.zip"] = zip_bytes(under(stem, files))
    return assets
