"""Finds Xcode's SDKs, which Apple lets nobody else distribute."""

import re
import shutil
from pathlib import Path

from tflite_forge import process
from tflite_forge.config.kit import Kit
from tflite_forge.errors import InputError
from tflite_forge.target import Target

_SDKS = {"macos": "macosx", "ios": "iphoneos", "ios-simulator": "iphonesimulator"}


def find_sdk(target: Target) -> Kit:
    name = _SDKS[target.platform]

    def ask(question: str) -> str:
        if not shutil.which("xcrun"):
            return ""
        return process.run(["xcrun", "--sdk", name, question], check=False).stdout.strip()

    path, version = ask("--show-sdk-path"), ask("--show-sdk-version")
    if not (path and re.fullmatch(r"[\d.]+", version)):
        raise InputError(
            f"{target.name} needs Xcode's {name} SDK, and `xcrun --sdk {name}` finds none. "
            "Build it on a Mac with Xcode, after `xcode-select --switch /Applications/Xcode.app`."
        )
    return Kit(name, version, Path(path))
