"""dist/sdk/<target>/: an install prefix for C and C++ projects."""

import re
from pathlib import Path

from tflite_forge import output_folder, templating
from tflite_forge.archives import zip_bytes
from tflite_forge.config.matrix import Packaging
from tflite_forge.files import under
from tflite_forge.package.result import Packaged
from tflite_forge.package.selection import targets_for
from tflite_forge.receipt import BuiltTarget

_CMAKE = "lib/cmake/tensorflow-lite/tensorflow-lite"


def package_sdk(out: Path, packaging: Packaging) -> Packaged:
    files: dict[str, bytes] = {}
    archives = {}
    for built in targets_for("sdk", out):
        name, prefix = built.receipt.target.name, _prefix(built, packaging)
        stem = f"tensorflow-lite-sdk-{packaging.version}-{name}"
        files |= under(name, prefix)
        archives[f"{stem}.zip"] = zip_bytes(under(stem, prefix))
    output_folder.replace_folder(out, "sdk", files | archives)
    return Packaged(
        [out / "sdk" / name for name in archives],
        f"Set CMAKE_PREFIX_PATH to {out / 'sdk'}/<target>, and find_package(tensorflow-lite).\n",
    )


def _prefix(built: BuiltTarget, packaging: Packaging) -> dict[str, bytes]:
    receipt, target = built.receipt, built.receipt.target
    shipped = ("library", "import-library", "header", "licence")
    files = {
        f.path: (built.folder / f.path).read_bytes() for f in receipt.files if f.kind in shipped
    }
    names = {each: built.library(each).stem.removeprefix("lib") for each in receipt.components}
    version = re.split(r"[^\d.]", packaging.version)[0].rstrip(".")
    texts = {
        f"{_CMAKE}-config.cmake": templating.render(
            "sdk/config.cmake.j2", target=target, names=names
        ),
        f"{_CMAKE}-config-version.cmake": templating.render(
            "sdk/config-version.cmake.j2", version=version
        ),
    }
    for name in names.values():
        texts[f"lib/pkgconfig/{name}.pc"] = templating.render(
            "sdk/library.pc.j2", name=name, version=packaging.version
        )
    return files | {path: text.encode() for path, text in texts.items()}
