"""Tools: each is a conda environment of packages from conda-forge."""

import platform
import shutil
from functools import cache as remembered
from pathlib import Path

import msgspec

from tflite_forge.errors import ForgeError
from tflite_forge.fetch import cache, offline
from tflite_forge.fetch.pins import CondaPackage, tool_pins
from tflite_forge.files import fingerprint_of

HOSTS = {
    ("Linux", "x86_64"): "linux-64",
    ("Linux", "aarch64"): "linux-aarch64",
    ("Darwin", "x86_64"): "osx-64",
    ("Darwin", "arm64"): "osx-arm64",
}
# Packages hold their final path, so they cannot be renamed into place. This is written last.
_COMPLETE = ".complete"


def host() -> str:
    system, machine = platform.system(), platform.machine()
    if (system, machine) not in HOSTS:
        raise ForgeError(f"No tools exist for {system} on {machine}. Use 64-bit Linux or macOS.")
    return HOSTS[system, machine]


def pinned_packages(name: str) -> tuple[CondaPackage, ...]:
    """Empty on a host for which only the tool's version is pinned."""
    return tool_pins()[name].packages.get(host(), ())


def packages_of(name: str) -> tuple[CondaPackage, ...]:
    from tflite_forge.fetch import conda

    if pinned := pinned_packages(name):
        return pinned
    if listing := offline.offline_file(offline.TOOLS, listing_name(name)):
        return msgspec.json.decode(listing.read_bytes(), type=tuple[CondaPackage, ...])
    return conda.solve(tool_pins()[name].specs, host())


def listing_name(name: str) -> str:
    return f"{tool_folder_name(name)}.json"


@remembered
def tool_folder_name(name: str) -> str:
    return f"{name}-{fingerprint_of(pinned_packages(name) or [tool_pins()[name].specs, host()])}"


def tool_path(name: str) -> Path:
    return cache.area("tools") / tool_folder_name(name)


def has_tool(name: str) -> bool:
    return (tool_path(name) / _COMPLETE).exists()


def fetch_tool(name: str) -> Path:
    prefix = tool_path(name)
    if not has_tool(name):
        with cache.lock_for(prefix):
            if not has_tool(name):
                _install(name, prefix)
    return prefix


def _install(name: str, prefix: Path) -> None:
    from tflite_forge import console
    from tflite_forge.fetch import conda

    console.err.print(f"Fetching {name} {tool_pins()[name].version}")
    scratch = prefix.with_name(f".{prefix.name}.partial")
    for folder in (prefix, scratch):
        shutil.rmtree(folder, ignore_errors=True)
    try:
        conda.install(packages_of(name), prefix, scratch)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    (prefix / _COMPLETE).touch()
