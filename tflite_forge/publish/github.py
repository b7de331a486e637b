"""Uploads to GitHub Releases. A release stays a draft until it has every file."""

import time
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import quote

import msgspec
import requests

from tflite_forge.errors import ForgeError, InputError
from tflite_forge.publish import server
from tflite_forge.publish.server import Server, Unavailable, secret

_JSON = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_BYTES = "application/octet-stream"
_POST_ATTEMPTS = 3


class Release(msgspec.Struct):
    id: int
    tag_name: str
    draft: bool
    upload_url: str
    body: str | None = None


class Asset(msgspec.Struct):
    id: int
    name: str
    state: str  # anything but "uploaded" is what a failed upload left


class GithubUpload:
    """Making one only reads, and fails if the release is there with other content."""

    def __init__(
        self, api: str, repository: str, version: str, notes: str, files: Mapping[str, bytes]
    ) -> None:
        if not (token := secret("GITHUB_TOKEN", "GH_TOKEN")):
            raise InputError(f"Set GITHUB_TOKEN to a token that may write to {repository}.")
        self._server = Server(f"Bearer {token}", "GITHUB_TOKEN")
        self._url = f"{api.rstrip('/')}/repos/{repository}/releases"
        self._tag, self._notes, self._files = f"v{version}", notes, files
        release = self._find_release()
        for asset in self._assets(release) if release else ():
            if asset.state == "uploaded" and asset.name in files:
                url = f"{self._url}/assets/{asset.id}"
                held = self._server.send("GET", url, headers=_JSON | {"Accept": _BYTES}).content
                if held != files[asset.name]:
                    raise ForgeError(
                        f"{repository} {self._tag} already has another {asset.name}. Nothing was "
                        "uploaded. Raise `packaging.version`, and run `release` again."
                    )

    def send(self) -> Iterator[str]:
        release = _retried(self._find_or_draft)
        for name in self._files:
            if _retried(self._upload_if_absent, release, name):
                yield f"{self._tag}/{name}"
        # Somebody else's draft is theirs to publish.
        if release.draft and (release.body or "").strip() == self._notes.strip():
            self._send_json("PATCH", f"{self._url}/{release.id}", {"draft": False})
            yield self._tag

    def _find_release(self) -> Release | None:
        # Looking up by tag would miss a draft.
        everything = self._pages(self._url, list[Release])
        return next((each for each in everything if each.tag_name == self._tag), None)

    def _find_or_draft(self) -> Release:
        draft = {"tag_name": self._tag, "name": self._tag, "body": self._notes, "draft": True}
        return self._find_release() or _decoded(self._send_json("POST", self._url, draft), Release)

    def _assets(self, release: Release) -> Iterator[Asset]:
        return self._pages(f"{self._url}/{release.id}/assets", list[Asset])

    def _upload_if_absent(self, release: Release, name: str) -> bool:
        for asset in [each for each in self._assets(release) if each.name == name]:
            if asset.state == "uploaded":
                return False
            self._server.send("DELETE", f"{self._url}/assets/{asset.id}", None, _JSON)
        url = f"{release.upload_url.partition('{')[0]}?name={quote(name, safe='')}"
        self._server.send("POST", url, self._files[name], _JSON | {"Content-Type": _BYTES})
        return True

    def _send_json(self, method: str, url: str, value: object) -> requests.Response:
        headers = _JSON | {"Content-Type": "application/json"}
        return self._server.send(method, url, msgspec.json.encode(value), headers)

    def _pages[T](self, url: str, kind: type[list[T]]) -> Iterator[T]:
        page: str | None = f"{url}?per_page=100"
        while page:
            response = self._server.send("GET", page, headers=_JSON)
            yield from _decoded(response, kind)
            page = response.links.get("next", {}).get("url")


def _retried[T](step: Callable[..., T], *arguments: object) -> T:
    for attempt in range(1, _POST_ATTEMPTS):
        try:
            return step(*arguments)
        except Unavailable:
            time.sleep(server.RETRY.backoff_factor * attempt)
    return step(*arguments)


def _decoded[T](response: requests.Response, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(response.content, type=kind)
    except msgspec.DecodeError as error:
        raise ForgeError(
            f"{response.url} did not answer as GitHub does ({error}). Check `publish.github_api`."
        ) from None
