"""Solves each tool's `specs` in data/tools.json for every host, and pins the packages."""

import msgspec

from tflite_forge.bundled_data import DATA
from tflite_forge.errors import ForgeError
from tflite_forge.fetch.conda import solve
from tflite_forge.fetch.pins import tool_pins
from tflite_forge.fetch.tools import HOSTS


def main() -> None:
    pins = {}
    for name, pin in tool_pins().items():
        packages = dict(pin.packages)
        for host in HOSTS.values():
            try:
                packages[host] = packages.get(host) or solve(pin.specs, host)
            except ForgeError:
                print(f"{name}: no solution for {host}")
        pins[name] = msgspec.structs.replace(pin, packages=packages)
    text = msgspec.json.encode(pins).replace(b'{"subdir"', b'\n  {"subdir"')
    (DATA / "tools.json").write_bytes(text.replace(b"]}},", b"]}},\n") + b"\n")


if __name__ == "__main__":
    main()
