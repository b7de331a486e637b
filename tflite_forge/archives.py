"""Archives whose bytes depend only on their content."""

import calendar
import gzip
import io
import os
import stat
import tarfile
import time
import zipfile
from collections.abc import Mapping

from tflite_forge.errors import InputError
from tflite_forge.files import Symlink

_ZIP_EPOCH = 315_532_800  # 1980, the earliest date that a zip can hold
_LATEST = 4_354_819_198  # and the last, in 2107
_UNIX = 3


def build_time() -> time.struct_time:
    text = os.environ.get("SOURCE_DATE_EPOCH") or "0"
    if not (text.isascii() and text.isdecimal() and len(text) < 20):
        raise InputError(f"SOURCE_DATE_EPOCH is {text!r}. It must be whole seconds since 1970.")
    return time.gmtime(min(max(int(text), _ZIP_EPOCH), _LATEST))


def zip_bytes(entries: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    date = build_time()[:6]
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(entries.items()):
            entry = zipfile.ZipInfo(name, date)
            entry.create_system = _UNIX
            kind = stat.S_IFLNK | 0o755 if isinstance(content, Symlink) else stat.S_IFREG | 0o644
            entry.external_attr = kind << 16
            archive.writestr(entry, content, method)
    return buffer.getvalue()


def tgz_bytes(entries: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in sorted(entries.items()):
            entry = tarfile.TarInfo(name)
            entry.size, entry.mtime = len(content), calendar.timegm(build_time())
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(buffer.getvalue(), mtime=0)
