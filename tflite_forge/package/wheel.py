"""dist/wheel/: the Flex library as a Python package, one wheel for each target."""

import base64
import hashlib
from pathlib import Path

from packaging.version import InvalidVersion, Version

from tflite_forge import output_folder, templating
from tflite_forge.archives import zip_bytes
from tflite_forge.config.matrix import Packaging
from tflite_forge.errors import InputError
from tflite_forge.package.licences import notices
from tflite_forge.package.result import Packaged
from tflite_forge.package.selection import targets_for
from tflite_forge.receipt import BuiltTarget
from tflite_forge.target import APPLE_ARCHES, LOWEST_APPLE_VERSIONS, Target

MODULE = "tflite_forge_flex"


def package_wheel(out: Path, packaging: Packaging) -> Packaged:
    try:
        version = Version(packaging.version)
    except InvalidVersion:
        raise InputError(
            f"A wheel cannot have the version {packaging.version}. "
            "Set `packaging.version` like 1.2.3."
        ) from None
    wheels = dict(_wheel(built, version) for built in targets_for("wheel", out))
    output_folder.replace_folder(out, "wheel", wheels)
    return Packaged(
        [out / "wheel" / name for name in wheels],
        f"After pip install, pass experimental_delegates=[{MODULE}.delegate()] to Interpreter.\n",
    )


def _platform_tag(target: Target) -> str:
    if target.os == "windows":
        return "win_amd64"
    if target.os == "macos":
        return (
            f"macosx_{LOWEST_APPLE_VERSIONS['macos'].replace('.', '_')}_{APPLE_ARCHES[target.arch]}"
        )
    return "manylinux_2_28_armv7l" if target.arch == "armv7" else f"manylinux_2_17_{target.arch}"


def _wheel(built: BuiltTarget, version: Version) -> tuple[str, bytes]:
    tag = f"py3-none-{_platform_tag(built.receipt.target)}"
    info, library = f"{MODULE}-{version}.dist-info", built.library("flex")
    texts = {
        f"{MODULE}/__init__.py": templating.render("wheel/__init__.py.j2", library=library.name),
        f"{info}/METADATA": templating.render("wheel/METADATA.j2", name=MODULE, version=version),
        f"{info}/WHEEL": templating.render("wheel/WHEEL.j2", tag=tag),
    }
    files = {name: text.encode() for name, text in texts.items()}
    files[f"{MODULE}/{library.name}"] = library.read_bytes()
    files[f"{info}/licenses/LICENSES.txt"] = notices([built], "flex")
    record = [
        f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in sorted(files.items())
    ]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return f"{MODULE}-{version}-{tag}.whl", zip_bytes(files)


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
