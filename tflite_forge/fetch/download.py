"""Downloads one pinned archive, trying each place that may have it."""

import os
import platform
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import quote, urlsplit

import requests

from tflite_forge import process
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import offline
from tflite_forge.fetch.pins import CondaPackage, SourcePin
from tflite_forge.files import sha256_of

MIRROR_VARIABLE = "TFLITE_FORGE_DEBIAN_MIRROR"
SNAPSHOT_ARCHIVE = "https://snapshot.debian.org/file"
_TIMEOUT_SECONDS = (15, 120)
_ATTEMPTS = 2

OnProgress = Callable[[int], None]
Pinned = SourcePin | CondaPackage


def download(pin: SourcePin, destination: Path, on_progress: OnProgress) -> None:
    if local := offline.offline_file(offline.SOURCES, pin.file_name) or pin.local:
        require_pinned(pin, Path(local))
        shutil.copyfile(local, destination)
    elif pin.wheel:
        _download_wheel(pin, destination)
    else:
        remedy = f"Check the network, or set {MIRROR_VARIABLE} to a Debian mirror in reach."
        download_first(_debian_urls(pin), pin, destination, on_progress, remedy)


def download_first(
    urls: Iterable[str], pin: Pinned, destination: Path, on_progress: OnProgress, remedy: str
) -> None:
    failures = []
    for url in urls:
        for _ in range(_ATTEMPTS):
            try:
                _download_url(url, pin, destination, on_progress)
                return
            except requests.RequestException as error:
                status = error.response.status_code if error.response is not None else ""
                cause = f"{type(error).__name__} {status}".strip()
            except ForgeError:
                cause = "what it sent does not have the pinned SHA-256"
        # The host alone, because a mirror's address may hold a password.
        failures.append(f"  {urlsplit(url).hostname}: {cause}\n")
    raise ForgeError(f"Could not download {pin.file_name}:\n{''.join(failures)}{remedy}")


def _debian_urls(pin: SourcePin) -> Iterator[str]:
    mirror = os.environ.get(MIRROR_VARIABLE) or _machine_mirror()
    if mirror:
        yield f"{mirror.rstrip('/')}/{quote(pin.debian)}"
    yield f"{SNAPSHOT_ARCHIVE}/{pin.sha1}"


def _machine_mirror() -> str | None:
    """The mirror that apt uses for the running Debian release."""
    if not shutil.which("apt-get"):
        return None
    release = platform.freedesktop_os_release()
    if release["ID"] != "debian":
        return None
    uris = process.run(["apt-get", "update", "--print-uris"], check=False).stdout
    suite = re.escape(release.get("VERSION_CODENAME", "sid"))
    found = re.search(rf"'(https?://\S+)/dists/{suite}/main/", uris)
    return found[1] if found else None


def _download_url(url: str, pin: Pinned, destination: Path, on_progress: OnProgress) -> None:
    with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        with destination.open("wb") as stream:
            for chunk in response.iter_content(1 << 18):
                stream.write(chunk)
                on_progress(stream.tell())
                if stream.tell() > pin.size:
                    break
    require_pinned(pin, destination)


def _download_wheel(pin: SourcePin, destination: Path) -> None:
    name, version, python, _, platforms = pin.wheel.removesuffix(".whl").split("-")
    python = python.removeprefix("cp").replace("py3", "311")
    with tempfile.TemporaryDirectory(dir=destination.parent) as folder:
        process.run([
            sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-cache-dir",
            "--only-binary=:all:", f"--python-version={python}",
            f"--platform={platforms.split('.')[0]}", f"--dest={folder}", f"{name}=={version}",
        ])  # fmt: skip
        next(Path(folder).iterdir()).replace(destination)
    require_pinned(pin, destination)


def require_pinned(pin: Pinned, path: Path) -> None:
    if (found := sha256_of(path)) != pin.sha256:
        raise ForgeError(f"{path} has SHA-256 {found}, but {pin.sha256} is pinned. Fetch it again.")
