"""What a packager returns, and the checks that it makes before it writes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tflite_forge.errors import InputError
from tflite_forge.files import create
from tflite_forge.verify.symbols.verify import require_no_findings, verify_paths


@dataclass(frozen=True)
class Packaged:
    deliverables: list[Path]  # single files, which a release takes
    usage: str


def require_sound(files: Mapping[str, bytes]) -> None:
    with TemporaryDirectory(prefix="tflite-forge-") as scratch:
        for name, content in files.items():
            create(Path(scratch, name), content)
        require_no_findings(verify_paths([Path(scratch)], None))


def semantic_version(version: str, needed_by: str) -> str:
    if not re.fullmatch(r"(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}([-+][\dA-Za-z.+-]+)?", version):
        raise InputError(
            f"{needed_by} cannot have the version {version}. Set `packaging.version` like 1.2.3."
        )
    return version
