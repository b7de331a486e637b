"""dist/xcframework/: a Swift package and CocoaPods pods of xcframeworks."""

import plistlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from tflite_forge import output_folder, templating
from tflite_forge.archives import zip_bytes
from tflite_forge.config.matrix import Packaging
from tflite_forge.files import under
from tflite_forge.package.frameworks import NAMES, framework
from tflite_forge.package.result import Packaged, require_sound
from tflite_forge.package.selection import targets_for
from tflite_forge.receipt import BuiltTarget
from tflite_forge.target import APPLE_ARCHES, LOWEST_APPLE_VERSIONS, Component


def package_xcframework(out: Path, packaging: Packaging) -> Packaged:
    targets = targets_for("xcframework", out)
    by_platform = defaultdict(list)
    for built in targets:
        by_platform[built.receipt.target.platform].append(built)
    systems = {
        each.receipt.target.os: LOWEST_APPLE_VERSIONS[each.receipt.target.os] for each in targets
    }
    components = [c for c in NAMES if all(c in built.receipt.components for built in targets)]
    files: dict[str, bytes] = {}
    for component in components:
        name = NAMES[component]
        files |= under(f"{name}.xcframework", _xcframework(by_platform, component, packaging))
        files[f"{name}.podspec"] = templating.render(
            "apple/podspec.j2", name=name, packaging=packaging, systems=systems
        ).encode()
    files["Package.swift"] = templating.render(
        "apple/Package.swift.j2", names=[NAMES[each] for each in components], systems=systems
    ).encode()
    require_sound(files)
    archive = f"tensorflow-lite-apple-{packaging.version}.zip"
    files[archive] = zip_bytes(under(archive.removesuffix(".zip"), files))
    output_folder.replace_folder(out, "xcframework", files)
    return Packaged(
        [out / "xcframework" / archive],
        f"Add {out / 'xcframework'} to Xcode as a local package, or to a Podfile with :path.\n",
    )


def _xcframework(
    by_platform: Mapping[str, list[BuiltTarget]], component: Component, packaging: Packaging
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    listed = []
    for _, slices in sorted(by_platform.items()):
        target = slices[0].receipt.target
        arches = sorted(APPLE_ARCHES[built.receipt.target.arch] for built in slices)
        folder = f"{target.os}-{'_'.join(arches)}{'-simulator' * target.simulator}"
        files |= under(folder, framework(slices, component, packaging))
        listed.append(
            {
                "LibraryIdentifier": folder,
                "LibraryPath": f"{NAMES[component]}.framework",
                "SupportedArchitectures": arches,
                "SupportedPlatform": target.os,
                **({"SupportedPlatformVariant": "simulator"} if target.simulator else {}),
            }
        )
    info = {
        "AvailableLibraries": listed,
        "CFBundlePackageType": "XFWK",
        "XCFrameworkFormatVersion": "1.0",
    }
    return files | {"Info.plist": plistlib.dumps(info)}
