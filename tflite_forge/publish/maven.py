"""Uploads to a Maven repository that takes PUT, such as Nexus, Artifactory or GitHub Packages."""

import base64
from collections.abc import Iterator, Mapping
from xml.etree import ElementTree

from tflite_forge.errors import ForgeError
from tflite_forge.package.maven import METADATA_NAME, checksums, is_artifact
from tflite_forge.publish.server import Server, secret

_TOKEN, _USER, _PASSWORD = "MAVEN_TOKEN", "MAVEN_USERNAME", "MAVEN_PASSWORD"


class MavenUpload:
    """Making one only reads, and fails if the version is there with other content."""

    def __init__(self, url: str, files: Mapping[str, bytes]) -> None:
        self._url, self._files = url.rstrip("/"), files
        self._server = Server(_authorization(), f"{_TOKEN}, or {_USER} with {_PASSWORD},")
        for name in filter(is_artifact, files):
            if self._find(name) not in (None, files[name]):
                raise ForgeError(
                    f"{self._url}/{name} is already published, with other content. "
                    "Nothing was uploaded. Raise `packaging.version`, and run `release` again."
                )

    def send(self) -> Iterator[str]:
        # A POM makes its version visible, so the POMs follow all else, and the listings them.
        versioned = (name for name in self._files if METADATA_NAME not in name)
        for name in sorted(versioned, key=lambda name: (".pom" in name.rpartition("/")[2], name)):
            if self._find(name) is None:
                yield self._put(name, self._files[name])
        for name in (each for each in self._files if each.endswith(METADATA_NAME)):
            listing = {name: self._merged_listing(name)}
            for path, content in (listing | checksums(listing)).items():
                if self._find(path) != content:
                    yield self._put(path, content)

    def _find(self, name: str) -> bytes | None:
        return self._server.find(f"{self._url}/{name}")

    def _put(self, name: str, content: bytes) -> str:
        url = f"{self._url}/{name}"
        self._server.send("PUT", url, content, {"Content-Type": "application/octet-stream"})
        return url

    def _merged_listing(self, name: str) -> bytes:
        if (theirs := self._find(name)) is None:
            return self._files[name]
        try:
            known = ElementTree.fromstring(theirs).iterfind("{*}versioning/{*}versions/{*}version")
            earlier = [(each.text or "").strip() for each in known]
        except ElementTree.ParseError as error:
            raise ForgeError(f"{self._url}/{name} is not XML ({error}). Repair it.") from None
        ours = ElementTree.fromstring(self._files[name])
        (versions,) = ours.iterfind("versioning/versions")
        if versions[0].text in earlier:
            return theirs
        for position, version in enumerate(earlier):
            versions.insert(position, ElementTree.Element("version"))
            versions[position].text = version
        ElementTree.indent(ours)
        return bytes(ElementTree.tostring(ours, "UTF-8", xml_declaration=True))


def _authorization() -> str:
    if user := secret(_USER):
        pair = f"{user}:{secret(_PASSWORD, _TOKEN)}"
        return f"Basic {base64.b64encode(pair.encode()).decode()}"
    return f"Bearer {token}" if (token := secret(_TOKEN)) else ""
