"""Our patches. They make copies, so that the cached sources stay as upstream made them."""

import io
import re
from functools import cache
from pathlib import Path

import patch_ng

from tflite_forge.errors import ForgeError
from tflite_forge.fetch.sources import source_path
from tflite_forge.locations import NATIVE


def _patch_files(source: str) -> list[Path]:
    return sorted((NATIVE / "patches" / source).glob("*.patch"))


@cache
def patched_paths(source: str) -> frozenset[str]:
    texts = (patch.read_text() for patch in _patch_files(source))
    return frozenset(path for text in texts for path in re.findall(r"(?m)^\+\+\+ b/(\S+)", text))


def patched_contents(source: str) -> dict[str, bytes]:
    originals = {path: source_path(source) / path for path in patched_paths(source)}
    contents = {path: file.read_bytes() for path, file in originals.items() if file.is_file()}
    failures = []
    for patch in _patch_files(source):
        patch_set = patch_ng.fromfile(patch)
        for item in patch_set.items:
            path = item.target.decode().removeprefix("b/")
            lines = contents.get(path, b"").splitlines(keepends=True)
            if misfit := next((hunk for hunk in item.hunks if not _fits(hunk, lines)), None):
                failures.append(f"{patch} does not apply to {path} at line {misfit.startsrc}.")
            else:
                patched = patch_set.patch_stream(io.BytesIO(contents[path]), item.hunks)
                contents[path] = b"".join(patched)
    if failures:
        raise ForgeError("\n".join([*failures, f"Update them for this version of {source}."]))
    return contents


def _fits(hunk: patch_ng.Hunk, lines: list[bytes]) -> bool:
    expected = [line[1:] for line in hunk.text if not line.startswith(b"+")]
    # With no line to match, a hunk could land anywhere. patch_ng puts it one line too early.
    return bool(expected) and lines[hunk.startsrc - 1 :][: len(expected)] == expected
