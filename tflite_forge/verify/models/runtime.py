"""How this machine can run a target's code: natively, in qemu, in wine, or on a device."""

import platform
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from tflite_forge.errors import ForgeError
from tflite_forge.fetch import cache
from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.files import fingerprint_of
from tflite_forge.target import Target
from tflite_forge.verify.models.device import Device
from tflite_forge.verify.models.runner import runner_for

_SYSTEMS = {"Linux": "linux", "Darwin": "macos"}


class CannotRun(ForgeError):
    """Says why not."""


@dataclass(frozen=True)
class Runtime:
    runner: Path
    description: str
    launcher: list[str | Path] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    device: Device | None = None


def runtime_for(target: Target, device: Device | None = None) -> Runtime:
    host = _SYSTEMS.get(platform.system())
    is_host_arch = target.arch == platform.machine().replace("arm64", "aarch64")
    if device and target.os == "android":
        if target.arch not in ("aarch64", "x86_64") or not device.runs(target):
            raise CannotRun(f"the runner for {target.arch} cannot run on {device}")
        return Runtime(runner_for(target), f"on {device}", device=device)
    if target.os == host and is_host_arch:
        return Runtime(runner_for(target), "natively")
    if target.os == "windows" and is_host_arch:
        return _wine(target)
    if host == "linux" and (target.os, target.arch) == ("linux", "armv7"):
        qemu = _installed("qemu-user", "qemu-arm", "qemu-arm-static")
        runner = runner_for(target)
        return Runtime(runner, "in qemu", [qemu, "-L", runner.parent])
    if host == "linux" and target.format == "elf" and target.arch == "aarch64":
        return _qemu_aarch64(target)
    hint = "; attach a device or an emulator, and pass --adb" * (target.os == "android")
    raise CannotRun(f"this host cannot run {target.platform} code for {target.arch}{hint}")


def _installed(package: str, *programs: str) -> str:
    """For the programs that conda-forge lacks."""
    if found := next(filter(None, map(shutil.which, programs)), None):
        return found
    raise CannotRun(f"{programs[0]} is not on the PATH; install your system's {package} package")


def _wine(target: Target) -> Runtime:
    wine = _installed("wine", "wine", "wine64")
    prefix = cache.area("runtimes") / f"wine-{fingerprint_of(wine)}"
    runner = runner_for(target)
    environment = {
        "HOME": str(prefix),
        "PATH": f"{Path(wine).parent}:/usr/bin:/bin",
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # Without these it offers to download add-ons, and opens a debugger on a crash.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d",
    }
    return Runtime(runner, "in wine", [wine], environment)


def _qemu_aarch64(target: Target) -> Runtime:
    runner = runner_for(target)
    if platform.machine() == "x86_64":
        qemu: str | Path = fetch_tool("qemu-aarch64") / "bin/qemu-execve-aarch64"
    else:
        qemu = _installed("qemu-user", "qemu-aarch64", "qemu-aarch64-static")
    if target.os == "android":
        description = "in qemu with Android 10's loader and libc"
        return Runtime(runner, description, [qemu, "-L", runner.parent])
    glibc = fetch_tool("glibc-aarch64") / "aarch64-conda-linux-gnu/sysroot"
    return Runtime(runner, "in qemu", [qemu, "-L", glibc])
