"""Requests to a server, with time-outs and retries. No message holds a credential."""

import os
from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from tflite_forge.errors import ForgeError, InputError

TIMEOUT_SECONDS = (15.0, 300.0)
RETRY = Retry(
    total=4,
    backoff_factor=1,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    # Not POST: whoever posts must first look whether the last attempt took effect.
    allowed_methods=("GET", "PUT", "PATCH", "DELETE"),
    raise_on_status=False,
)


class Unavailable(ForgeError):
    """The request may or may not have taken effect, and may work later."""


def secret(*variables: str) -> str:
    """The first of these environment variables that is set, or nothing."""
    for name in variables:
        if value := os.environ.get(name, "").strip():
            if not value.isprintable():
                raise InputError(f"{name} holds a line break or a control character. Set it again.")
            return value
    return ""


class Server:
    def __init__(self, authorization: str, variables: str) -> None:
        self._authorization, self._variables = authorization, variables
        self._session = requests.Session()
        # As `auth`, because ~/.netrc would take the place of a plain header.
        self._session.auth = self._authorize
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=RETRY))

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._authorization:
            request.headers["Authorization"] = self._authorization
        return request

    def find(self, url: str) -> bytes | None:
        response = self.send("GET", url, may_be_absent=True)
        return response.content if response.ok else None

    def send(
        self,
        method: str,
        url: str,
        data: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        *,
        may_be_absent: bool = False,
    ) -> requests.Response:
        what = f"{method} {urlsplit(url)._replace(query='').geturl()}"
        later = "Run `publish` again later; it goes on from where it stopped."
        try:
            response = self._session.request(
                method,
                url,
                data=data,
                headers=headers,
                timeout=TIMEOUT_SECONDS,
                # A redirected upload turns into a GET, whose success would mean nothing.
                allow_redirects=method == "GET",
            )
        except requests.RequestException as error:
            raise Unavailable(f"{what} failed: {type(error).__name__}. {later}") from None
        status = response.status_code
        if status < 300 or (may_be_absent and status == HTTPStatus.NOT_FOUND):
            return response
        if status in (RETRY.status_forcelist or ()):
            raise Unavailable(f"{what} was answered with {status}. {later}")
        raise ForgeError(
            f"{what} was answered with {status}. Check `publish` in the matrix, "
            f"and that {self._variables} may write there."
        )
