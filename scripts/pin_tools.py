"""Solves each tool's `specs` in data/tools.json for every host, and pins the packages."""

import asyncio

import msgspec
import rattler
from rattler.exceptions import SolverError

from tflite_forge.bundled_data import DATA
from tflite_forge.fetch.pins import CondaPackage, ToolPin, tool_pins
from tflite_forge.fetch.tools import CHANNEL, HOSTS

OLDEST_SYSTEMS = {
    "linux": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "osx": {"__unix": "0", "__osx": "12"},
}


async def solve(pin: ToolPin, host: str) -> tuple[CondaPackage, ...]:
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in OLDEST_SYSTEMS[host.partition("-")[0]].items()
    ]
    platforms = [rattler.Platform(name) for name in (host, "noarch")]
    records = await rattler.solve(
        [CHANNEL], pin.specs, platforms=platforms, virtual_packages=system
    )
    return tuple(
        CondaPackage(
            subdir=record.subdir,
            file_name=record.file_name,
            size=record.size or 0,
            sha256=(record.sha256 or b"").hex(),
        )
        for record in sorted(records, key=lambda record: record.file_name)
    )


async def main() -> None:
    pins = {}
    for name, pin in tool_pins().items():
        packages = dict(pin.packages)
        for host in HOSTS.values():
            try:
                packages[host] = packages.get(host) or await solve(pin, host)
            except SolverError:
                print(f"{name}: no solution for {host}")
        pins[name] = msgspec.structs.replace(pin, packages=packages)
    text = msgspec.json.encode(pins).replace(b'{"subdir"', b'\n  {"subdir"')
    (DATA / "tools.json").write_bytes(text.replace(b"]}},", b"]}},\n") + b"\n")


if __name__ == "__main__":
    asyncio.run(main())
