"""Which files of an archive a source keeps, and the hash that pins them."""

import hashlib
from collections.abc import Mapping
from fnmatch import fnmatchcase

from tflite_forge.fetch.pins import SourcePin


def kept_path(pin: SourcePin, entry: str) -> str | None:
    """The path in the source's folder of an archive's entry. None if it is not kept."""
    stripped = entry.split("/", pin.strip)[-1]
    if not stripped.startswith(pin.root):
        return None
    path = stripped.removeprefix(pin.root)
    is_kept = path in pin.notices or (
        path.startswith(pin.keep)
        and path.endswith(pin.endings)
        and not any(fnmatchcase(path, pattern) for pattern in pin.drop)
    )
    return path if is_kept else None


def content_hash(sha256_by_path: Mapping[str, str]) -> str:
    """The SHA-256 of what `sha256sum` prints for these files, in the order of their paths."""
    lines = (f"{sha256}  {path}\n" for path, sha256 in sorted(sha256_by_path.items()))
    return hashlib.sha256("".join(lines).encode(errors="surrogateescape")).hexdigest()
