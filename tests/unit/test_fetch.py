import hashlib
import io
import tarfile

import pytest
from support.loopback import serving

from tflite_forge.errors import ForgeError
from tflite_forge.fetch import download, offline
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

    with serving(lambda _, path, *__: (200, files[path]) if path in files else (404, b"")) as url:
        base = url.removeprefix("http://")
        monkeypatch.setenv("TFLITE_FORGE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv(download.MIRROR_VARIABLE, f"http://user:secret@{base}/mirror/")
        monkeypatch.setattr(download, "SNAPSHOT_ARCHIVE", f"http://{base}/file")
        yield files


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


def test_ctrl_c_during_a_download_leaves_nothing(served, pin, monkeypatch):
    def interrupted(_, destination, __):
        destination.write_bytes(GOOD[:50])
        raise KeyboardInterrupt

    pin(GOOD)
    monkeypatch.setattr(download, "download", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fetch_source("demo")
    assert not [path for path in source_path("demo").parent.iterdir() if path.is_dir()]


def test_a_mirror_that_hangs_up_is_passed_over(served, pin, monkeypatch):
    pin(GOOD)
    served[SNAPSHOT_PATH] = GOOD
    with serving(lambda *_: None) as dead:
        monkeypatch.setenv(download.MIRROR_VARIABLE, dead)
        assert "a.c" in unpacked()


def test_an_offline_folder_is_the_only_place_looked_in(served, pin, monkeypatch, tmp_path):
    pin(GOOD)
    served[MIRROR_PATH] = GOOD
    monkeypatch.setenv(offline.VARIABLE, str(tmp_path))
    archive = tmp_path / offline.SOURCES / "demo_1+x.orig.tar.gz"
    with pytest.raises(ForgeError, match="`fetch` command"):
        fetch_source("demo")
    archive.parent.mkdir()
    archive.write_bytes(GOOD[:-1])
    with pytest.raises(ForgeError, match="SHA-256"):
        fetch_source("demo")
    archive.write_bytes(GOOD)
    assert "a.c" in unpacked()
