"""Sends dist/release/ to each place that the matrix names."""

from collections.abc import Iterator
from pathlib import Path

from tflite_forge.config.matrix import Publishing
from tflite_forge.errors import InputError
from tflite_forge.formats import RELEASE_FOLDER
from tflite_forge.package.maven import bundle_name
from tflite_forge.publish.github import GithubUpload
from tflite_forge.publish.maven import MavenUpload
from tflite_forge.release.manifest import read_manifest
from tflite_forge.release.notes import NOTES_NAME
from tflite_forge.release.seal import read_sealed
from tflite_forge.verify.symbols.unpacking import unzip


def publish(out: Path, places: Publishing) -> Iterator[str]:
    """Yields what it uploads. It checks every place before it changes any."""
    if not (places.maven or places.github):
        raise InputError("There is nowhere to publish. Set `publish.maven` or `publish.github`.")
    folder = out / RELEASE_FOLDER
    files, version = read_sealed(folder), read_manifest(folder).version
    uploads: list[MavenUpload | GithubUpload] = []
    if places.maven:
        if bundle_name(version) not in files:
            raise InputError(f"{folder} has no AARs. Release Android, or unset `publish.maven`.")
        uploads.append(MavenUpload(places.maven, unzip(files[bundle_name(version)])))
    if places.github:
        notes = files[NOTES_NAME].decode()
        uploads.append(GithubUpload(places.github_api, places.github, version, notes, files))
    for upload in uploads:
        yield from upload.send()
