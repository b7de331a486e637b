"""Tools: each is a conda environment of pinned packages from conda-forge."""

import platform
import shutil
from functools import cache as remembered
from pathlib import Path

from tflite_forge.errors import ForgeError
from tflite_forge.fetch import cache
from tflite_forge.fetch.pins import CondaPackage, tool_pins
from tflite_forge.files import fingerprint_of

CHANNEL = "conda-forge"
HOSTS = {
    ("Linux", "x86_64"): "linux-64",
    ("Linux", "aarch64"): "linux-aarch64",
    ("Darwin", "x86_64"): "osx-64",
    ("Darwin", "arm64"): "osx-arm64",
}
# Packages hold their final path, so they cannot be renamed into place. This is written last.
_COMPLETE = ".complete"


def _packages(name: str) -> tuple[CondaPackage, ...]:
    system, machine = platform.system(), platform.machine()
    if packages := tool_pins()[name].packages.get(HOSTS.get((system, machine), "")):
        return packages
    remedy = "Run it inside WSL 2." if system == "Windows" else "Use an x86-64 Linux machine."
    raise ForgeError(f"There is no pinned {name} for {system} on {machine}. {remedy}")


@remembered
def tool_folder_name(name: str) -> str:
    return f"{name}-{fingerprint_of(_packages(name))}"


def tool_path(name: str) -> Path:
    return cache.area("tools") / tool_folder_name(name)


def has_tool(name: str) -> bool:
    return (tool_path(name) / _COMPLETE).exists()


def tool_download_size(name: str) -> int:
    return sum(package.size for package in _packages(name))


def fetch_tool(name: str) -> Path:
    prefix = tool_path(name)
    if not has_tool(name):
        with cache.lock_for(prefix):
            if not has_tool(name):
                _install(name, prefix)
    return prefix


def _install(name: str, prefix: Path) -> None:
    import asyncio

    import rattler
    from rattler.exceptions import InstallerError

    from tflite_forge import console

    records = []
    for package in _packages(name):
        stem = package.file_name.removesuffix(".conda").removesuffix(".tar.bz2")
        package_name, version, build = stem.rsplit("-", 2)
        record = rattler.PackageRecord(
            package_name,
            version,
            rattler.BuildString(build),
            0,
            package.subdir,
            sha256=bytes.fromhex(package.sha256),
        )
        base = rattler.Channel(CHANNEL).base_url
        url = f"{base}{package.subdir}/{package.file_name}"
        records.append(rattler.RepoDataRecord(record, package.file_name, url, base))

    console.err.print(f"Fetching {name} {tool_pins()[name].version}")
    unpacked = prefix.with_name(f".{prefix.name}.partial")
    for folder in (prefix, unpacked):
        shutil.rmtree(folder, ignore_errors=True)
    try:
        asyncio.run(
            rattler.install(
                records, prefix, cache_dir=unpacked, show_progress=console.err.is_terminal
            )
        )
    except InstallerError as error:
        raise ForgeError(
            f"Could not fetch {name} from {CHANNEL}: {error}\n"
            "Check the network and the free disk space, then run the command again."
        ) from error
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    (prefix / _COMPLETE).touch()
