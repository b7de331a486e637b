"""Downloads a file or parts of it over HTTP, with back-off, and resumes after a cut."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import IO

import requests
import tenacity
import urllib3

from tflite_forge.errors import ForgeError
from tflite_forge.fetch.block_tables import Span
from tflite_forge.fetch.watch import Watch

_TIMEOUT_SECONDS = (15, 60)
_CONNECTIONS = 4
_CHUNK_SIZE = 1 << 16
_ATTEMPTS = 5
_ATTEMPTS_WITHOUT_ANSWER = 2
_LONGEST_WAIT_SECONDS = 120  # a server that asks for more gives way to the next
_BUSY = {408, 429, 500, 502, 503, 504}
_BACK_OFF = tenacity.wait_exponential() + tenacity.wait_random(0, 1)


class OriginError(ForgeError):
    """One origin failed. The message never has its address, which may hold a password."""


class NoAnswerError(OriginError):
    """The host is out of reach, so it is of no use for other files either."""


class _PassingError(OriginError):
    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


def download(url: str, destination: Path, watch: Watch, size: int | None = None) -> None:
    """The first `size` bytes, or all that the server has."""
    watch.expect(size)
    with destination.open("wb") as file:
        _copy(url, file, size, watch)


def download_parts(url: str, destination: Path, watch: Watch, parts: Sequence[Span]) -> None:
    """Each part goes to its own offset. The file has holes between them."""
    if len(parts) > 1 and not _retrying(watch)(_honours_ranges, url):
        # Each request would start from the first byte again, so make only one.
        download(url, destination, watch, parts[-1].stop)
        return

    def copy(part: Span) -> None:
        with destination.open("r+b") as file:
            file.seek(part.start)
            _copy(url, file, part.stop, watch)

    watch.expect(sum(part.stop - part.start for part in parts))
    destination.write_bytes(b"")
    pool = ThreadPoolExecutor(_CONNECTIONS)
    try:
        for done in as_completed([pool.submit(copy, part) for part in parts]):
            done.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _copy(url: str, file: IO[bytes], stop: int | None, watch: Watch) -> None:
    """Fills `file` from its position up to `stop`."""

    def is_finished() -> bool:
        start = file.tell()
        try:
            _copy_once(url, file, stop, watch)
        except _PassingError:
            if file.tell() == start:
                raise
            return file.tell() == stop
        return True

    # Only attempts that bring nothing are counted, so a poor line gets there in the end.
    retrying = _retrying(watch)
    while not retrying(is_finished):
        retrying = _retrying(watch, has_answered=True)


def _copy_once(url: str, file: IO[bytes], stop: int | None, watch: Watch) -> None:
    with _get(url, file.tell(), stop) as response:
        position = _first_offset(response)
        if position > file.tell():
            raise OriginError("it sent another part of the file than was asked for")
        try:
            for chunk in response.raw.stream(_CHUNK_SIZE, decode_content=False):
                wanted = chunk[file.tell() - position : stop - position if stop else None]
                position += len(chunk)
                watch.advance(file.write(wanted))
                if file.tell() == stop:
                    return
        except urllib3.exceptions.HTTPError:
            raise _PassingError("the connection was cut again and again") from None
    if stop and "Content-Length" not in response.headers:
        raise _PassingError("the connection was closed early again and again")
    if stop:
        raise OriginError("its file is shorter than the pinned one")


def _first_offset(response: requests.Response) -> int:
    """0 from a server that ignores `Range`."""
    found = re.match(r"bytes (\d+)-", response.headers.get("Content-Range", ""))
    return int(found[1]) if found else 0


def _honours_ranges(url: str) -> bool:
    with _get(url, 0, 1) as response:
        return response.status_code == HTTPStatus.PARTIAL_CONTENT


@contextmanager
def _get(url: str, start: int, stop: int | None) -> Iterator[requests.Response]:
    headers = {"Accept-Encoding": "identity"}
    if start or stop:
        headers["Range"] = f"bytes={start}-{stop - 1 if stop else ''}"
    try:
        response = requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS)
    except (requests.RequestException, ValueError) as error:
        raise _without_address(error) from None
    with response:
        cause = f"HTTP status {response.status_code}"
        if response.status_code in _BUSY:
            if (seconds := _retry_after(response)) > _LONGEST_WAIT_SECONDS:
                raise OriginError(f"{cause}, and it asks for a wait of {seconds:.0f} seconds")
            raise _PassingError(cause, seconds)
        if not response.ok:
            raise OriginError(cause)
        yield response


def _without_address(error: Exception) -> OriginError:
    name = type(error).__name__
    if isinstance(error, ValueError):
        return OriginError(f"its address is not a valid http or https one ({name})")
    if error.args and isinstance(error.args[0], urllib3.exceptions.ProtocolError):
        return _PassingError("it hung up again and again")
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return NoAnswerError(f"no answer ({name})")
    return OriginError(name)


def _retry_after(response: requests.Response) -> float:
    with suppress(urllib3.exceptions.InvalidHeader):
        return urllib3.Retry().get_retry_after(response.raw) or 0
    return 0


def _retrying(watch: Watch, *, has_answered: bool = False) -> tenacity.Retrying:
    """A host that has not answered is given up sooner, as a firewall may hide it for good."""

    def error_of(state: tenacity.RetryCallState) -> BaseException | None:
        return state.outcome.exception() if state.outcome else None

    def is_last(state: tenacity.RetryCallState) -> bool:
        is_there = has_answered or not isinstance(error_of(state), NoAnswerError)
        return state.attempt_number >= (_ATTEMPTS if is_there else _ATTEMPTS_WITHOUT_ANSWER)

    def seconds(state: tenacity.RetryCallState) -> float:
        error = error_of(state)
        return max(_BACK_OFF(state), error.retry_after if isinstance(error, _PassingError) else 0)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type((_PassingError, NoAnswerError)),
        stop=is_last,
        wait=seconds,
        sleep=watch.sleep,
        reraise=True,
    )
