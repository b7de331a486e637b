"""Makes Apple's universal libraries and frameworks.

The frameworks are dynamic. Each hides all but its C interface, so no two can define one symbol,
and an app's dead stripping cannot reach into them.
"""

import plistlib
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tflite_forge import process, templating
from tflite_forge.config.matrix import Packaging
from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.files import Symlink, under
from tflite_forge.package.licences import notices
from tflite_forge.receipt import BuiltTarget
from tflite_forge.target import LOWEST_APPLE_VERSIONS, Component

NAMES: dict[Component, str] = {
    "core": "TensorFlowLiteC",
    "flex": "TensorFlowLiteSelectTfOps",
    "gpu": "TensorFlowLiteCMetal",
}
_PLATFORMS = {"macos": "MacOSX", "ios": "iPhoneOS", "ios-simulator": "iPhoneSimulator"}
# TFLite and TensorFlow call stat on model and checkpoint files.
_PRIVACY = {
    "NSPrivacyTracking": False,
    "NSPrivacyTrackingDomains": [],
    "NSPrivacyCollectedDataTypes": [],
    "NSPrivacyAccessedAPITypes": [
        {
            "NSPrivacyAccessedAPIType": "NSPrivacyAccessedAPICategoryFileTimestamp",
            "NSPrivacyAccessedAPITypeReasons": ["C617.1"],
        }
    ],
}


def universal_library(
    slices: Sequence[BuiltTarget], component: Component, install_name: str = ""
) -> bytes:
    tools = fetch_tool("clang") / "bin"
    with TemporaryDirectory(prefix="tflite-forge-") as scratch:
        # The file's name goes into the signature that the second tool renews.
        path = Path(scratch, NAMES[component])
        inputs = [built.library(component).absolute() for built in slices]
        process.run([tools / "llvm-lipo-19", "-create", *inputs, "-output", path])
        if install_name:
            process.run([tools / "llvm-install-name-tool-19", "-id", install_name, path])
        return path.read_bytes()


def framework(
    slices: Sequence[BuiltTarget], component: Component, packaging: Packaging
) -> dict[str, bytes]:
    """The files of NAME.framework, for one platform."""
    name, target = NAMES[component], slices[0].receipt.target
    resources = {
        "Info.plist": plistlib.dumps(_info(slices[0], name, packaging)),
        "PrivacyInfo.xcprivacy": plistlib.dumps(_PRIVACY),
        "LICENSES.txt": notices(slices, component),
    }
    code = under("Headers", _headers(slices[0], component))
    code["Modules/module.modulemap"] = templating.render(
        "apple/module.modulemap.j2", name=name
    ).encode()
    if target.os == "ios":
        code[name] = universal_library(slices, component, f"@rpath/{name}.framework/{name}")
        return under(f"{name}.framework", code | resources)
    code[name] = universal_library(slices, component, f"@rpath/{name}.framework/Versions/A/{name}")
    files = under("Versions/A", code | under("Resources", resources))
    files["Versions/Current"] = Symlink(b"A")
    for entry in (name, "Headers", "Modules", "Resources"):
        files[entry] = Symlink(f"Versions/Current/{entry}".encode())
    return under(f"{name}.framework", files)


def _headers(built: BuiltTarget, component: Component) -> dict[str, bytes]:
    """A framework's headers can find each other only through its name."""
    name = NAMES[component]
    headers = {
        path: re.sub(rb'(?m)^#include "(\S+)"', rb"#include <%s/\1>" % name.encode(), text)
        for path, text in built.files(component, "header").items()
    }
    umbrella = templating.render("apple/umbrella.h.j2", name=name, headers=headers)
    return headers | {f"{name}.h": umbrella.encode()}


def _info(built: BuiltTarget, name: str, packaging: Packaging) -> dict[str, object]:
    target = built.receipt.target
    version = ".".join(re.findall(r"\d+", packaging.version.partition("-")[0])[:3])
    lowest = "MinimumOSVersion" if target.os == "ios" else "LSMinimumSystemVersion"
    return {
        "CFBundleExecutable": name,
        "CFBundleIdentifier": f"{packaging.group.replace('_', '-')}.{name}",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": name,
        "CFBundlePackageType": "FMWK",
        "CFBundleShortVersionString": version,
        "CFBundleSupportedPlatforms": [_PLATFORMS[target.platform]],
        "CFBundleVersion": version,
        lowest: LOWEST_APPLE_VERSIONS[target.os],
    }
