"""Finds and installs packages of conda-forge."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import rattler
from rattler.exceptions import GatewayError, InstallerError, SolverError

from tflite_forge import console
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import offline
from tflite_forge.fetch.pins import CondaPackage
from tflite_forge.files import sha256_of

_CHANNEL = "conda-forge"
_OLDEST_SYSTEMS = {
    "linux": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "osx": {"__unix": "0", "__osx": "12"},
}


def solve(specs: Sequence[str], host: str) -> tuple[CondaPackage, ...]:
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in _OLDEST_SYSTEMS[host.partition("-")[0]].items()
    ]
    platforms = [rattler.Platform(name) for name in (host, "noarch")]
    try:
        records = asyncio.run(
            rattler.solve([_CHANNEL], specs, platforms=platforms, virtual_packages=system)
        )
    except (GatewayError, SolverError) as error:
        raise ForgeError(
            f"Could not find {', '.join(specs)} for {host} in {_CHANNEL}: {error}\n"
            "Check the network, or use an x86-64 Linux machine."
        ) from error
    return tuple(
        CondaPackage(
            subdir=record.subdir,
            file_name=record.file_name,
            size=record.size or 0,
            sha256=(record.sha256 or b"").hex(),
        )
        for record in sorted(records, key=lambda record: record.file_name)
    )


def url_of(package: CondaPackage) -> str:
    return f"{rattler.Channel(_CHANNEL).base_url}{package.subdir}/{package.file_name}"


def install(packages: Sequence[CondaPackage], prefix: Path, scratch: Path) -> None:
    records = [_record(package) for package in packages]
    try:
        asyncio.run(
            rattler.install(
                records, prefix, cache_dir=scratch, show_progress=console.err.is_terminal
            )
        )
    except InstallerError as error:
        raise ForgeError(
            f"Could not install {prefix} from {_CHANNEL}: {error}\n"
            "Check the network and the free disk space, then run the command again."
        ) from error


def _record(package: CondaPackage) -> rattler.RepoDataRecord:
    stem = package.file_name.removesuffix(".conda").removesuffix(".tar.bz2")
    name, version, build = stem.rsplit("-", 2)
    sha256 = bytes.fromhex(package.sha256)
    record = rattler.PackageRecord(
        name, version, rattler.BuildString(build), 0, package.subdir, sha256=sha256
    )
    local = offline.offline_file(offline.TOOLS, package.file_name)
    if local and (found := sha256_of(local)) != package.sha256:
        raise ForgeError(
            f"{local} has SHA-256 {found}, but {package.sha256} is pinned. Fetch it again."
        )
    url = local.as_uri() if local else url_of(package)
    channel = rattler.Channel(_CHANNEL).base_url
    return rattler.RepoDataRecord(record, package.file_name, url, channel)
