"""Pins another TensorFlow, checks our patches against it, and regenerates the index.

    python -m scripts.move_tensorflow VERSION SOURCE [DEBIAN_PATH]

SOURCE is a tarball or a git checkout. With DEBIAN_PATH, the tarball's place in a Debian mirror, the
pin works on every machine. Without it, it works on this one alone.
"""

import hashlib
import re
import subprocess
import sys
from pathlib import Path

import yaml

from tflite_forge import process
from tflite_forge.bundled_data import DATA
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import cache
from tflite_forge.fetch.pins import source_pins
from tflite_forge.fetch.sources import fetch_source
from tflite_forge.files import sha256_of
from tflite_forge.render.patches import patched_contents

PIN = re.compile(r"(?ms)^tensorflow:\n.*?^(?=  licence:)")


def tarball_of(source: Path) -> Path:
    if source.is_file():
        return source.resolve()
    commit = process.run(["git", "rev-parse", "HEAD"], cwd=source).stdout[:12]
    tarball = cache.area("sources") / f"checkout-{commit}/tensorflow.tar"
    tarball.parent.mkdir(parents=True, exist_ok=True)
    process.run(["git", "archive", "--prefix=tensorflow/", "-o", tarball, "HEAD"], cwd=source)
    return tarball


def write_pin(version: str, tarball: Path, place: dict[str, str]) -> None:
    with tarball.open("rb") as stream:
        sha1 = hashlib.file_digest(stream, "sha1").hexdigest()
    facts = {"size": tarball.stat().st_size, "sha256": sha256_of(tarball), "sha1": sha1}
    text = yaml.safe_dump({"tensorflow": {"version": version, **place, **facts}}, sort_keys=False)
    pins = DATA / "sources.yaml"
    pins.write_text(PIN.sub(lambda _: text, pins.read_text()))
    source_pins.cache_clear()


def main(version: str, source: str, debian_path: str = "") -> int:
    tarball = tarball_of(Path(source))
    write_pin(version, tarball, {"local": str(tarball)})
    fetch_source("tensorflow")
    if debian_path:
        write_pin(version, tarball, {"debian": debian_path})
    patched_contents("tensorflow")
    return subprocess.call([sys.executable, "-m", "scripts.regenerate_index"])


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        raise SystemExit(__doc__)
    try:
        sys.exit(main(*sys.argv[1:]))
    except ForgeError as error:
        raise SystemExit(str(error)) from None
