"""Lays AARs out as a Maven repository."""

import hashlib
import time
from collections.abc import Mapping

from tflite_forge import templating
from tflite_forge.archives import build_time
from tflite_forge.artifacts import artifacts
from tflite_forge.config.matrix import Packaging
from tflite_forge.package.android_set import AndroidSet

METADATA_NAME = "maven-metadata.xml"
_CHECKSUMS = ("md5", "sha1", "sha256")


def bundle_name(version: str) -> str:
    """Of the zip in which a release holds the repository."""
    return f"tensorflow-lite-maven-{version}.zip"


def is_artifact(path: str) -> bool:
    return path.endswith((".aar", ".jar", ".pom"))


def repository_files(
    aars: Mapping[str, bytes], built: AndroidSet, packaging: Packaging
) -> dict[str, bytes]:
    files = {}
    for name, aar in aars.items():
        artifact = artifacts()[name]
        folder = f"{packaging.group.replace('.', '/')}/{name}"
        stem = f"{folder}/{packaging.version}/{name}-{packaging.version}"
        files[f"{stem}.aar"] = aar
        files[f"{stem}-sources.jar"] = built.files(artifact.component, "sources")[
            f"{name}-sources.jar"
        ]
        files[f"{stem}.pom"] = templating.render(
            "maven/pom.xml.j2",
            name=name,
            packaging=packaging,
            description=artifact.description,
            # A delegate that was built alone uses the API of whichever core the app has.
            depends=[each for each in artifact.depends if each in aars],
        ).encode()
        files[f"{folder}/{METADATA_NAME}"] = templating.render(
            "maven/maven-metadata.xml.j2",
            name=name,
            packaging=packaging,
            updated=time.strftime("%Y%m%d%H%M%S", build_time()),
        ).encode()
    return files | checksums(files)


def checksums(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        f"{path}.{kind}": hashlib.new(kind, content, usedforsecurity=False).hexdigest().encode()
        for path, content in files.items()
        for kind in _CHECKSUMS
    }
