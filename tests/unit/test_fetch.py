import hashlib
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tflite_forge.errors import ForgeError
from tflite_forge.fetch import download
from tflite_forge.fetch.pins import SourcePin, source_folder_name, source_pins
from tflite_forge.fetch.sources import fetch_source, source_path

MIRROR_PATH = "/mirror/pool/demo_1%2Bx.orig.tar.gz"


def tarball(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


GOOD = tarball({"demo/src/a.c": b"int a;", "demo/src/BUILD": b"", "demo/test/big": b""})
SNAPSHOT_PATH = f"/file/{hashlib.sha1(GOOD).hexdigest()}"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Both the mirror and the snapshot archive are this server. It offers what the test adds."""
    files = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in files else 404)
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        base = f"127.0.0.1:{server.server_port}"
        monkeypatch.setenv("TFLITE_FORGE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv(download.MIRROR_VARIABLE, f"http://user:secret@{base}/mirror/")
        monkeypatch.setattr(download, "SNAPSHOT_ARCHIVE", f"http://{base}/file")
        yield files
        server.shutdown()


@pytest.fixture
def pin(monkeypatch):
    def pin(archive):
        source = SourcePin(
            version="1",
            debian="pool/demo_1+x.orig.tar.gz",
            size=len(archive),
            sha256=hashlib.sha256(archive).hexdigest(),
            sha1=hashlib.sha1(archive).hexdigest(),
            licence="MIT",
            keep=("src/",),
        )
        monkeypatch.setitem(source_pins(), "demo", source)
        source_folder_name.cache_clear()

    return pin


def unpacked():
    return sorted(path.name for path in fetch_source("demo").rglob("*") if path.is_file())


def test_a_source_is_fetched_once(served, pin):
    pin(GOOD)
    served[MIRROR_PATH] = GOOD
    assert unpacked() == ["BUILD.upstream", "a.c"]
    served.clear()
    assert unpacked() == ["BUILD.upstream", "a.c"]


@pytest.mark.parametrize("on_mirror", [None, GOOD[:50], GOOD + bytes(1 << 20), b"<html>"], ids=bool)
def test_the_snapshot_archive_serves_when_the_mirror_does_not(served, pin, on_mirror):
    pin(GOOD)
    served |= {SNAPSHOT_PATH: GOOD} | ({MIRROR_PATH: on_mirror} if on_mirror else {})
    assert "a.c" in unpacked()


def test_a_failure_leaves_nothing_and_the_next_run_succeeds(served, pin):
    pin(GOOD)
    served[MIRROR_PATH] = GOOD[:-1]
    with pytest.raises(ForgeError) as error:
        fetch_source("demo")
    assert all(part in str(error.value) for part in ("SHA-256", "404", download.MIRROR_VARIABLE))
    assert "secret" not in str(error.value)
    assert not [path for path in source_path("demo").parent.iterdir() if path.is_dir()]
    served[MIRROR_PATH] = GOOD
    assert "a.c" in unpacked()


def test_what_a_killed_run_left_is_cleared(served, pin):
    pin(GOOD)
    served[MIRROR_PATH] = GOOD
    left = source_path("demo").with_name(f".{source_path('demo').name}.partial") / "tree"
    left.mkdir(parents=True)
    (left / "half.c").touch()
    assert unpacked() == ["BUILD.upstream", "a.c"]


def test_an_entry_cannot_leave_its_folder(served, pin, tmp_path):
    served[MIRROR_PATH] = tarball({"demo/src/../../../../escaped": b""})
    pin(served[MIRROR_PATH])
    with pytest.raises(ForgeError, match="leads out"):
        fetch_source("demo")
    assert not list(tmp_path.rglob("escaped"))
