"""The facts about a library that the checks need, whatever its format."""

from dataclasses import dataclass, field

CORRUPT = "cut short or corrupt. Build or download it again."


@dataclass(frozen=True)
class Segment:
    start: int
    end: int
    alignment: int


@dataclass(frozen=True, kw_only=True)
class Binary:
    """One architecture of a library."""

    platform: str  # as Target.platform, for the platforms that we know
    arch: str
    exports: frozenset[str]
    needed: tuple[str, ...] = ()
    # Those that must resolve and name no library, each with its version.
    imports: dict[str, str | None] = field(default_factory=dict)
    # Only for a static library: what would clash with another's definition, hidden or not.
    definitions: frozenset[str] | None = None
    android_api: int | None = None
    loads: tuple[Segment, ...] = ()
    relro: Segment | None = None
