"""Checks a Unity package: its .meta files, and each DllImport against each platform's plug-ins."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from tflite_forge.verify.symbols import csharp
from tflite_forge.verify.symbols.findings import Library, Report

_SYMBOLS = {
    "android": ("UNITY_ANDROID",),
    "ios": ("UNITY_IOS", "UNITY_IPHONE"),
    "linux": ("UNITY_STANDALONE", "UNITY_STANDALONE_LINUX"),
    "macos": ("UNITY_STANDALONE", "UNITY_STANDALONE_OSX"),
    "windows": ("UNITY_STANDALONE", "UNITY_STANDALONE_WIN"),
}
# Unity imports each of these as one asset.
_BUNDLES = (".framework", ".xcframework", ".bundle", ".androidlib")


def is_unity_package(folder: Path) -> bool:
    return (folder / "package.json").is_file() and any(folder.glob("*.meta"))


def check_unity_package(report: Report, folder: Path, plugins: Iterable[Library]) -> None:
    report.checked.append(str(folder / "package.json"))
    assets = list(_assets(folder))
    for path in assets:
        if not Path(f"{path}.meta").is_file():
            report.add(
                str(path), "bad-package", path.name, "has no .meta file, so Unity ignores it"
            )
    sources = [p.read_text("utf-8-sig", "replace") for p in assets if p.suffix == ".cs"]
    by_platform = defaultdict(list)
    for plugin in plugins:
        by_platform[plugin.platform, plugin.arch].append(plugin)
    for (platform, arch), own in by_platform.items():
        if platform not in _SYMBOLS:
            continue
        for name, function in set(csharp.imports(sources, _SYMBOLS[platform])):
            # On iOS every plug-in is part of the app.
            meant = [
                each for each in own if name == "__Internal" or _stem(each.file) == _stem(name)
            ]
            if not meant:
                report.notes.append(
                    f"{folder} imports from {name}, and has none for {platform} {arch}."
                )
            elif not any(function in each.exports for each in meant):
                message = f"does not export {function}, which the package's C# imports"
                report.add(meant[0].file, "missing-export", function, message)


def _assets(folder: Path) -> Iterable[Path]:
    for path in sorted(folder.iterdir()):
        if not (path.name.startswith(".") or path.name.endswith(("~", ".meta"))):
            yield path
            if path.is_dir() and not path.is_symlink() and path.suffix not in _BUNDLES:
                yield from _assets(path)


def _stem(file: str) -> str:
    return re.sub(r"^.*/|(\.(so|dll|dylib))?(\[\w+\])?$", "", file).removeprefix("lib")
