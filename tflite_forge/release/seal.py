"""A release's checksums and signatures."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import NamedTemporaryFile

from tflite_forge import process
from tflite_forge.errors import ForgeError, InputError

SUMS_NAME = "SHA256SUMS"
SIGNATURE = ".asc"


def sealed(files: Mapping[str, bytes], key: str | None) -> dict[str, bytes]:
    """The checksums come last, so a release that has them is whole."""
    lines = (
        f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in sorted(files.items())
    )
    sums = {SUMS_NAME: "".join(lines).encode()}
    return {**files, **signatures(sums, key), **sums}


def signatures(files: Mapping[str, bytes], key: str | None) -> dict[str, bytes]:
    return {name + SIGNATURE: sign(data, key) for name, data in files.items()} if key else {}


def sign(data: bytes, key: str) -> bytes:
    if not shutil.which("gpg"):
        raise InputError("--sign needs gpg, which is not on the PATH. Install GnuPG.")
    with NamedTemporaryFile(prefix="tflite-forge-") as file:
        file.write(data)
        file.flush()
        command = ["gpg", "--batch", "--armor", f"--local-user={key}", "--output=-"]
        return process.run([*command, "--detach-sign", file.name]).stdout.encode()


def read_sealed(folder: Path) -> dict[str, bytes]:
    """The files of a release, once they are known to match their checksums."""
    sums = folder / SUMS_NAME
    if not sums.is_file():
        raise InputError(f"{folder} holds no release. Run `release` first, or pass --out.")
    present = {path.name: path for path in folder.iterdir() if path.is_file()}
    files = {}
    for line in sums.read_text(errors="replace").splitlines():
        digest, _, name = line.partition("  ")
        files[name] = present[name].read_bytes() if name in present else b""
        if hashlib.sha256(files[name]).hexdigest() != digest:
            raise ForgeError(f"{folder / name} does not match {SUMS_NAME}. Run `release` again.")
    last = (name for name in (SUMS_NAME + SIGNATURE, SUMS_NAME) if name in present)
    return files | {name: present[name].read_bytes() for name in last}
