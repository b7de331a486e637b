"""The exact tools and sources that builds use."""

from functools import cache
from pathlib import PurePosixPath

import msgspec

from tflite_forge import bundled_data


class SourcePin(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: str
    debian: str = ""
    wheel: str = ""
    local: str = ""
    size: int
    sha256: str
    sha1: str = ""
    upstream: str = ""
    content: str
    licence: str
    notices: tuple[str, ...] = ()
    notice_text: str = ""
    strip: int = 1
    root: str = ""
    keep: tuple[str, ...] = ("",)
    endings: tuple[str, ...] = ("",)
    drop: tuple[str, ...] = ()

    @property
    def archive(self) -> str:
        return self.local or self.wheel or self.debian

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.archive).name


class CondaPackage(msgspec.Struct, frozen=True, kw_only=True):
    subdir: str
    file_name: str
    size: int
    sha256: str


class ToolPin(msgspec.Struct, frozen=True, kw_only=True):
    version: str
    specs: tuple[str, ...]
    packages: dict[str, tuple[CondaPackage, ...]] = {}  # by host, in conda's spelling


@cache
def source_pins() -> dict[str, SourcePin]:
    return bundled_data.load("sources.yaml", dict[str, SourcePin])


@cache
def tool_pins() -> dict[str, ToolPin]:
    return bundled_data.load("tools.json", dict[str, ToolPin])


@cache
def source_folder_name(name: str) -> str:
    """Names the content, so a command line that holds it is a complete cache key."""
    pin = source_pins()[name]
    return f"{name}-{pin.content[:12]}"
