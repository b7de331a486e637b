"""The kinds of package, and which targets go into each."""

from typing import Literal

from tflite_forge.target import Target

Format = Literal["aar", "sdk", "unity", "wheel", "xcframework"]

_DESKTOPS = ("linux", "macos", "windows")
DESCRIPTIONS: dict[Format, str] = {
    "aar": "Android",
    "sdk": "Linux, macOS or Windows",
    "unity": "Android, iOS device, macOS, linux-x86_64 or Windows",
    "wheel": "Linux, macOS or Windows",
    "xcframework": "iOS or macOS",
}
NEED_FLEX: tuple[Format, ...] = ("unity", "wheel")
MAVEN_FOLDER = "maven"
RELEASE_FOLDER = "release"
SIZE_FOLDER = "size"


def takes(kind: Format, target: Target) -> bool:
    is_desktop = target.os in _DESKTOPS and not target.jni
    is_arm_linux = target.os == "linux" and target.arch != "x86_64"
    return {
        "aar": target.os == "android",
        "sdk": is_desktop,
        "unity": target.platform in ("android", "ios") or (is_desktop and not is_arm_linux),
        "wheel": is_desktop,
        "xcframework": target.format == "macho",
    }[kind]


def folders_made_from(target: Target) -> list[str]:
    """The folders of dist/ that are out of date once this target changes."""
    kinds = [kind for kind in DESCRIPTIONS if takes(kind, target)]
    return [RELEASE_FOLDER, SIZE_FOLDER, *kinds, *([MAVEN_FOLDER] if "aar" in kinds else [])]
