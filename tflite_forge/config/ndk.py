"""Finds an installed Android NDK."""

import os
import re
from pathlib import Path

from tflite_forge.config.kit import Kit
from tflite_forge.errors import InputError

_OLDEST = 25


def find_ndk(given: Path | None) -> Kit:
    ndk = given or installed_ndk()
    if ndk is None:
        raise InputError(
            "This target needs an Android NDK, and none was found. "
            "Pass --ndk PATH or set ANDROID_NDK_HOME."
        )
    if int(ndk_revision(ndk).partition(".")[0]) < _OLDEST:
        raise InputError(f"{ndk}: NDK {ndk_revision(ndk)} is too old. Use r{_OLDEST} or later.")
    return Kit("NDK", ndk_revision(ndk), _tools(ndk.resolve()))


def installed_ndk() -> Path | None:
    if home := os.environ.get("ANDROID_NDK_HOME"):
        return Path(home)
    sdks = [Path(os.environ[v]) for v in ("ANDROID_HOME", "ANDROID_SDK_ROOT") if os.environ.get(v)]
    sdks += [Path.home() / "Android/Sdk", Path.home() / "Library/Android/sdk"]
    for sdk in sdks:
        if found := [path.parent for path in sdk.glob("ndk/*/source.properties")]:
            return max(found, key=lambda ndk: [int(part) for part in ndk_revision(ndk).split(".")])
    return None


def ndk_revision(ndk: Path) -> str:
    properties = ndk / "source.properties"
    text = properties.read_text(errors="replace") if properties.is_file() else ""
    if revision := re.search(r"Pkg\.Revision\s*=\s*(\d+(?:\.\d+)*)", text):
        return revision[1]
    raise InputError(f"{ndk}: not an NDK. Give the folder that holds source.properties.")


def _tools(ndk: Path) -> Path:
    for clang in ndk.glob("toolchains/llvm/prebuilt/*/bin/clang"):
        return clang.parents[1]
    raise InputError(f"{ndk}: this NDK has no clang. Install it again.")
