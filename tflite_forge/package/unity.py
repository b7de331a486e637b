"""dist/unity/: a package for Unity's package manager, as a folder and as a tarball."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tflite_forge import output_folder, templating
from tflite_forge.archives import tgz_bytes
from tflite_forge.config.matrix import Packaging
from tflite_forge.errors import InputError
from tflite_forge.files import under
from tflite_forge.package.frameworks import NAMES, framework, universal_library
from tflite_forge.package.licences import notices
from tflite_forge.package.result import Packaged, require_sound, semantic_version
from tflite_forge.package.selection import targets_for
from tflite_forge.receipt import BuiltTarget
from tflite_forge.target import ANDROID_ABIS, Component

_ANDROID_CPUS = {"aarch64": "ARM64", "armv7": "ARMv7", "x86_64": "X86_64", "x86": "X86"}
# The folder, and Unity's names for the player and for the editor's system.
_DESKTOPS = {
    "linux": ("Linux/x86_64", "Linux64", "Linux"),
    "macos": ("macOS", "OSXUniversal", "OSX"),
    "windows": ("Windows/x86_64", "Win64", "Windows"),
}


@dataclass(frozen=True)
class Plugin:
    path: str
    files: dict[str, bytes]
    platforms: dict[str, dict[str, str]]  # the settings of each platform that it is enabled for


def package_unity(out: Path, packaging: Packaging) -> Packaged:
    version = semantic_version(packaging.version, "A Unity package")
    name = f"{packaging.group.lower()}.flex"
    targets = targets_for("unity", out)
    components: list[Component] = ["core", "flex"] if packaging.unity_core else ["flex"]
    if not set(components) <= set(targets[0].receipt.components):
        raise InputError(f"`packaging.unity_core` is on, but {out} has no core. Build it too.")
    plugins = [each for component in components for each in _plugins(targets, component, packaging)]
    values = {"name": name, "version": version, "alone": packaging.unity_core}
    files = {
        path: templating.render(f"unity/{PurePosixPath(path).name}.j2", **values).encode()
        for path in (
            "package.json",
            "Runtime/FlexDelegate.cs",
            "Runtime/TensorFlowLite.Flex.asmdef",
        )
    }
    files["Third Party Notices.md"] = notices(targets, *components)
    files |= _metas(name, dict.fromkeys(files) | {each.path: each for each in plugins})
    for plugin in plugins:
        files |= plugin.files
    require_sound(files)
    tarball = f"{name}-{version}.tgz"
    output_folder.replace_folder(
        out, "unity", under(name, files) | {tarball: tgz_bytes(under("package", files))}
    )
    return Packaged(
        [out / "unity" / tarball],
        "In Unity's Package Manager, install it from the tarball. "
        "Then call options.AddDelegate(new FlexDelegate()).\n",
    )


def _plugins(
    targets: list[BuiltTarget], component: Component, packaging: Packaging
) -> Iterator[Plugin]:
    by_os = defaultdict(list)
    for built in targets:
        by_os[built.receipt.target.os].append(built)
    for built in by_os.pop("android", []):
        arch, library = built.receipt.target.arch, built.library(component)
        path = f"Plugins/Android/{ANDROID_ABIS[arch]}/{library.name}"
        yield Plugin(
            path, {path: library.read_bytes()}, {"Android: Android": {"CPU": _ANDROID_CPUS[arch]}}
        )
    if slices := by_os.pop("ios", None):
        files = under("Plugins/iOS", framework(slices, component, packaging))
        settings = {"AddToEmbeddedBinaries": "true"}
        yield Plugin(f"Plugins/iOS/{NAMES[component]}.framework", files, {"iPhone: iOS": settings})
    for os, slices in by_os.items():
        folder, player, editor = _DESKTOPS[os]
        library, is_universal = slices[0].library(component), len(slices) > 1
        data = universal_library(slices, component) if is_universal else library.read_bytes()
        cpu = (
            "AnyCPU" if is_universal else slices[0].receipt.target.arch.replace("aarch64", "ARM64")
        )
        path = f"Plugins/{folder}/{library.name}"
        editor_settings = {"CPU": cpu, "DefaultValueInitialized": "true", "OS": editor}
        yield Plugin(
            path,
            {path: data},
            {"Editor: Editor": editor_settings, f"Standalone: {player}": {"CPU": cpu}},
        )


def _metas(package: str, assets: dict[str, Plugin | None]) -> dict[str, bytes]:
    """A GUID depends only on the path, so that an upgrade keeps a project's references."""
    folders = {str(parent) for path in assets for parent in PurePosixPath(path).parents[:-1]}
    return {
        f"{path}.meta": templating.render(
            "unity/asset.meta.j2",
            guid=hashlib.sha256(f"{package}/{path}".encode()).hexdigest()[:32],
            is_folder=path in folders,
            plugin=assets.get(path),
        ).encode()
        for path in sorted(folders | assets.keys())
    }
