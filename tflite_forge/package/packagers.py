"""Makes packages of any kind."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tflite_forge.config.matrix import Packaging
from tflite_forge.errors import InputError
from tflite_forge.formats import Format
from tflite_forge.package.android import package_android
from tflite_forge.package.result import Packaged
from tflite_forge.package.sdk import package_sdk
from tflite_forge.package.selection import fitting_formats
from tflite_forge.package.unity import package_unity
from tflite_forge.package.wheel import package_wheel
from tflite_forge.package.xcframework import package_xcframework

_PACKAGERS: dict[Format, Callable[[Path, Packaging], Packaged]] = {
    "aar": package_android,
    "sdk": package_sdk,
    "unity": package_unity,
    "wheel": package_wheel,
    "xcframework": package_xcframework,
}


def package(out: Path, packaging: Packaging, kinds: Sequence[Format] = ()) -> list[Packaged]:
    """With no `kinds`, those of the matrix, or else every kind that what was built fits."""
    chosen = kinds or packaging.formats or fitting_formats(out)
    if not chosen:
        raise InputError(f"No kind of package takes the targets in {out}. Use their lib/ as it is.")
    return [_PACKAGERS[kind](out, packaging) for kind in dict.fromkeys(chosen)]
