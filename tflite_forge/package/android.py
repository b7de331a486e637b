"""From dist/android-*/ to dist/aar/ and dist/maven/."""

from pathlib import Path

from tflite_forge import output_folder, templating
from tflite_forge.artifacts import artifacts
from tflite_forge.config.matrix import Packaging
from tflite_forge.formats import MAVEN_FOLDER
from tflite_forge.package.aar import make_aar
from tflite_forge.package.android_set import AndroidSet, android_set
from tflite_forge.package.maven import repository_files
from tflite_forge.package.result import Packaged
from tflite_forge.verify.symbols.aar import read_aar
from tflite_forge.verify.symbols.findings import Report
from tflite_forge.verify.symbols.verify import MERGED_FOLDER, check_own_aars, require_no_findings

_MERGED = "tensorflow-lite-all"


def package_android(out: Path, packaging: Packaging, *, merged: bool = False) -> Packaged:
    built = android_set(out)
    components = built.first.receipt.components
    names = [name for name, artifact in artifacts().items() if artifact.component in components]
    aars = {name: make_aar(name, [name], built, packaging) for name in names}
    files = {f"{name}.aar": data for name, data in aars.items()}
    _require_sound(files)
    if merged:
        whole = {f"{MERGED_FOLDER}/{_MERGED}.aar": make_aar(_MERGED, names, built, packaging)}
        _require_sound(whole)
        files |= whole
    output_folder.replace_folder(out, "aar", files)
    output_folder.replace_folder(out, MAVEN_FOLDER, repository_files(aars, built, packaging))
    gradle = _gradle(out, names, built, packaging)
    return Packaged(
        [out / "aar" / name for name in files], f"For your app's build.gradle.kts:\n\n{gradle}"
    )


def _require_sound(files: dict[str, bytes]) -> None:
    report = Report()
    check_own_aars(report, [read_aar(name, data) for name, data in files.items()])
    require_no_findings(report)


def _gradle(out: Path, names: list[str], built: AndroidSet, packaging: Packaging) -> str:
    stock = [("org.tensorflow", name) for name in names]
    litert_names = (artifacts()[name].litert_name for name in names)
    return templating.render(
        "android/build.gradle.kts.j2",
        repository=str((out / MAVEN_FOLDER).resolve()),
        packaging=packaging,
        implementations=[name for name in names if artifacts()[name].native],
        abis=list(built.by_abi),
        stock=stock + [("com.google.ai.edge.litert", name) for name in litert_names if name],
    )
