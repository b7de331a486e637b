"""Every origin is one server on loopback, which offers what a test gives it."""

import bz2
import gzip
import hashlib
import io
import lzma
import random
import shutil
import socket
import subprocess
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import pytest
import yaml
from support.loopback import file_reply, serving

from scripts import pin_sources
from tflite_forge import bundled_data
from tflite_forge.errors import ForgeError
from tflite_forge.fetch import conda, offline, origins, stock_up
from tflite_forge.fetch.block_tables import block_tables, download_size, table_of
from tflite_forge.fetch.content import content_hash
from tflite_forge.fetch.pins import CondaPackage, source_folder_name, source_pins
from tflite_forge.fetch.sources import fetch_source, fetch_sources, source_path
from tflite_forge.fetch.unpack import unpacked_files
from tflite_forge.fetch.watch import Watch

ORDER = ["mirror", "apt", "upstream", "snapshot"]


def tar_of(files, top="demo"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def tarball(files, top="demo"):
    return gzip.compress(tar_of(files, top))


def noise(size):
    return random.Random(size).randbytes(size)


def hash_of(files):
    return content_hash({path: hashlib.sha256(data).hexdigest() for path, data in files.items()})


KEPT = {"src/a.c": noise(5000), "src/BUILD": b"", "LICENSE": b"MIT"}
GOOD = tarball(KEPT | {"test/b.c": b"", "src/a_test.c": b"", "src/notes.txt": b""})


@dataclass
class Server:
    """An origin's entry is its file, or a function from request headers to a reply."""

    url: str = ""
    offers: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    waits: list = field(default_factory=list)
    sent: int = 0

    def answer(self, _method, path, headers, _body):
        origin = path.split("/")[1]
        self.requests.append((origin, path, headers))
        offer = self.offers.get(origin, lambda _: (404, b""))
        reply = offer(headers) if callable(offer) else file_reply(offer, headers)
        self.sent += len(reply[1]) if reply else 0
        return reply

    def asked(self):
        return [origin for origin, *_ in self.requests]


def forget_pins():
    for remembered in (source_pins, source_folder_name, block_tables):
        remembered.cache_clear()


@pytest.fixture
def server(tmp_path, monkeypatch):
    server = Server()
    (tmp_path / "data").mkdir()
    (tmp_path / "data/source_blocks.json").write_text("{}")
    with serving(server.answer) as server.url:
        with_password = server.url.replace("//", "//user:secret@")
        monkeypatch.setenv("TFLITE_FORGE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv(offline.VARIABLE, raising=False)
        monkeypatch.setenv(origins.MIRROR_VARIABLE, f"{with_password}/mirror/")
        monkeypatch.setattr(origins, "machine_mirror", lambda: f"{with_password}/apt")
        monkeypatch.setattr(origins, "SNAPSHOT_ARCHIVE", f"{server.url}/snapshot")
        monkeypatch.setattr(Watch, "sleep", lambda _, seconds: server.waits.append(seconds))
        monkeypatch.setattr(bundled_data, "DATA", tmp_path / "data")
        yield server
    forget_pins()


def write_pins(text):
    (bundled_data.DATA / "sources.yaml").write_text(text)
    forget_pins()


def demo_pin(server, archive=GOOD, **changes):
    return {
        "version": "1",
        "debian": "pool/demo_1+x.orig.tar.gz",
        "upstream": f"{server.url}/upstream/demo.tar.gz",
        "size": len(archive),
        "sha256": hashlib.sha256(archive).hexdigest(),
        "sha1": hashlib.sha1(archive).hexdigest(),
        "content": hash_of(KEPT),
        "licence": "MIT",
        "notices": ["LICENSE"],
        "keep": ["src/"],
        "endings": [".c", "/BUILD"],
        "drop": ["*_test.*"],
    } | changes


@pytest.fixture
def pin(server):
    def pin(archive=GOOD, **changes):
        write_pins(yaml.safe_dump({"demo": demo_pin(server, archive, **changes)}))

    pin()
    return pin


def fetched(name="demo"):
    return {path: file.read_bytes() for path, file in unpacked_files(fetch_source(name))}


def failure(name="demo"):
    with pytest.raises(ForgeError) as error:
        fetch_source(name)
    return str(error.value)


def cached_folders():
    return [path.name for path in source_path("demo").parent.iterdir() if path.is_dir()]


def first(replies, then):
    pending = list(replies)
    return lambda headers: pending.pop(0) if pending else file_reply(then, headers)


def cut(reply, size):
    status, content, *headers = reply
    return status, content[:size], ("Content-Length", len(content)), *headers


@pytest.mark.usefixtures("pin")
class TestOrigins:
    def test_a_source_is_fetched_once_and_has_only_what_it_keeps(self, server):
        server.offers["mirror"] = GOOD
        assert fetched() == fetched() == KEPT
        assert [path for _, path, _ in server.requests] == ["/mirror/pool/demo_1%2Bx.orig.tar.gz"]
        assert (source_path("demo") / "src/BUILD.upstream").is_file()

    @pytest.mark.parametrize("origin", ORDER)
    def test_they_are_tried_in_order(self, server, origin):
        server.offers[origin] = GOOD
        assert fetched() == KEPT
        assert server.asked() == ORDER[: ORDER.index(origin) + 1]

    def test_the_snapshot_archive_is_asked_by_sha1(self, server):
        failure()
        assert server.requests[-1][1] == f"/snapshot/{hashlib.sha1(GOOD).hexdigest()}"

    def test_another_archive_of_the_same_files_will_do(self, server):
        server.offers["upstream"] = lzma.compress(tar_of(KEPT | {"docs/more": b"x"}, "demo-1f3c"))
        assert fetched() == KEPT

    @pytest.mark.parametrize("origin", ORDER[:3])
    @pytest.mark.parametrize(
        "bad",
        [
            GOOD[:3000],
            b"<html>" * 2000,
            GOOD[:2000] + bytes(len(GOOD)),
            tarball(KEPT | {"src/a.c": b"changed", "padding": noise(9000)}),
            tarball(KEPT | {"src/extra.c": b""}),
            tarball({"src/a.c": KEPT["src/a.c"]}),
            tarball({"src/a.c": b"", "src/a.c/b.c": noise(9000)}),
        ],
        ids=["short", "page", "damaged", "changed", "extra", "lacking", "file-as-folder"],
    )
    def test_one_that_differs_gives_way(self, server, origin, bad):
        server.offers |= {origin: bad, "snapshot": GOOD}
        assert fetched() == KEPT
        assert server.asked() == ORDER

    def test_a_failure_names_each_cause_and_leaves_nothing(self, server):
        server.offers |= {"mirror": GOOD[:-50], "upstream": tarball({"LICENSE": b""})}
        message = failure()
        for part in ("demo_1+x.orig.tar.gz", "shorter", "404", "differ", origins.MIRROR_VARIABLE):
            assert part in message
        assert "secret" not in message
        assert not cached_folders()
        server.offers["mirror"] = GOOD
        assert fetched() == KEPT

    @pytest.mark.parametrize("mirror", ["user:secret@127.0.0.1", "http://user:secret@[127.0.0.1"])
    def test_a_mistyped_mirror_is_named_without_its_password(self, monkeypatch, mirror):
        monkeypatch.setenv(origins.MIRROR_VARIABLE, mirror)
        message = failure()
        assert f"{origins.MIRROR_VARIABLE}: its address is not" in message
        assert "secret" not in message

    def test_a_host_out_of_reach_is_not_asked_for_every_archive(self, server, monkeypatch):
        pins = {f"demo{n}": demo_pin(server, debian=f"pool/{n}.tar.gz") for n in range(8)}
        write_pins(yaml.safe_dump(pins))
        server.offers["apt"] = GOOD
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            monkeypatch.setenv(origins.MIRROR_VARIABLE, f"http://127.0.0.1:{deaf.getsockname()[1]}")
            fetch_sources(pins)
        assert all(fetched(name) == KEPT for name in pins)
        assert 0 < len(server.waits) < len(pins)

    def test_an_entry_cannot_leave_its_folder(self, server, tmp_path):
        server.offers["upstream"] = tarball({"src/../../../../../escaped.c": b""})
        assert "leads out" in failure()
        assert not list(tmp_path.rglob("escaped.c"))

    def test_a_local_pin_asks_no_server(self, server, pin, tmp_path):
        archive = tmp_path / "mine.tar.gz"
        pin(local=str(archive))
        assert f"{archive}: there is no such file" in failure()
        archive.write_bytes(GOOD)
        assert fetched() == KEPT
        assert not server.requests

    def test_a_wheel_comes_through_pip(self, pin, tmp_path, monkeypatch):
        pin(wheel="demo-1-py3-none-any.whl")
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
        assert "the index that pip is set to use" in failure()
        with zipfile.ZipFile(tmp_path / "demo-1-py3-none-any.whl", "w") as wheel:
            for path, data in KEPT.items():
                wheel.writestr(f"demo/{path}", data)
            wheel.writestr("demo-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
            wheel.writestr("demo-1.dist-info/METADATA", "Name: demo\nVersion: 1\n")
        assert fetched() == KEPT

    def test_a_tarball_may_be_several_bzip2_streams(self, server, pin):
        tar = tar_of(KEPT)
        server.offers["mirror"] = bz2.compress(tar[:3000]) + bz2.compress(tar[3000:])
        pin(server.offers["mirror"])
        assert fetched() == KEPT


@pytest.mark.usefixtures("pin")
class TestInterruptions:
    @pytest.mark.parametrize("status", [429, 503])
    def test_retry_after_is_honoured(self, server, status):
        server.offers["mirror"] = first([(status, b"", ("Retry-After", "40"))], then=GOOD)
        assert fetched() == KEPT
        assert (server.asked(), server.waits) == (["mirror"] * 2, [40])

    @pytest.mark.parametrize("wait", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
    def test_a_server_that_asks_for_a_long_wait_gives_way(self, server, wait):
        server.offers |= {"mirror": lambda _: (429, b"", ("Retry-After", wait)), "apt": GOOD}
        assert fetched() == KEPT
        assert (server.asked(), server.waits) == (["mirror", "apt"], [])

    @pytest.mark.parametrize("reply", [None, (503, b""), (503, b"", ("Retry-After", "soon"))])
    def test_waits_grow_and_then_the_next_origin_is_tried(self, server, reply):
        server.offers |= {"mirror": lambda _: reply, "apt": GOOD}
        assert fetched() == KEPT
        assert [int(seconds) for seconds in server.waits] == [1, 2, 4, 8]

    @pytest.mark.parametrize("origin", ["mirror", "upstream"])
    def test_a_download_goes_on_from_each_cut(self, server, origin):
        server.offers[origin] = lambda headers: cut(file_reply(GOOD, headers), 500)
        assert fetched() == KEPT
        assert server.sent == len(GOOD)

    def test_after_a_cut_a_server_may_start_again_from_the_first_byte(self, server):
        replies = [cut((200, GOOD), 3000), cut((200, GOOD), 1000), (200, GOOD)]
        server.offers["mirror"] = first(replies, then=b"")
        assert fetched() == KEPT
        assert server.asked() == ["mirror"] * 3

    def test_a_server_that_always_cuts_at_one_place_gives_way(self, server):
        server.offers |= {"mirror": lambda _: cut((200, GOOD), 3000), "apt": GOOD}
        assert fetched() == KEPT

    def test_what_a_killed_run_left_is_cleared(self, server):
        server.offers["mirror"] = GOOD
        left = source_path("demo").with_name(f".{source_path('demo').name}.partial") / "trees/demo"
        left.mkdir(parents=True)
        (left / "half.c").touch()
        assert fetched() == KEPT

    def test_ctrl_c_during_a_download_leaves_nothing(self, server, monkeypatch):
        def interrupted(*_):
            raise KeyboardInterrupt

        server.offers["mirror"] = GOOD
        monkeypatch.setattr(Watch, "advance", interrupted)
        with pytest.raises(KeyboardInterrupt):
            fetch_source("demo")
        assert not cached_folders()

    def test_two_fetches_at_once_download_once(self, server):
        server.offers["mirror"] = GOOD
        with ThreadPoolExecutor() as pool:
            assert list(pool.map(fetched, ["demo"] * 2)) == [KEPT] * 2
        assert server.asked() == ["mirror"]


@pytest.mark.usefixtures("pin")
class TestOffline:
    def test_a_stocked_folder_is_the_only_place_looked_in(self, server, monkeypatch, tmp_path):
        server.offers["mirror"] = GOOD
        stock_up.stock_sources(tmp_path / "stock")
        server.requests.clear()
        monkeypatch.setenv("TFLITE_FORGE_CACHE", str(tmp_path / "other machine"))
        monkeypatch.setenv(offline.VARIABLE, str(tmp_path / "empty"))
        assert "`fetch` command" in failure()

        monkeypatch.setenv(offline.VARIABLE, str(tmp_path / "stock"))
        (archive,) = (tmp_path / "stock" / offline.SOURCES).iterdir()
        stocked = archive.read_bytes()
        archive.write_bytes(stocked[:2000])
        assert f"{archive}: the archive is damaged" in failure()
        archive.write_bytes(stocked)
        assert fetched() == KEPT
        assert not server.requests

    def test_a_source_that_was_edited_in_the_cache_is_not_stocked(self, server, tmp_path):
        server.offers["mirror"] = GOOD
        (fetch_source("demo") / "LICENSE").write_text("edited")
        with pytest.raises(ForgeError, match="has changed since"):
            stock_up.stock_sources(tmp_path / "stock")

    def test_a_tool_is_stocked_once_and_only_as_pinned(self, server, monkeypatch, tmp_path):
        sha256 = hashlib.sha256(GOOD).hexdigest()
        package = CondaPackage(subdir="noarch", file_name="a.conda", size=len(GOOD), sha256=sha256)
        monkeypatch.setattr(stock_up, "packages_of", lambda _: (package,))
        monkeypatch.setattr(stock_up, "listing_name", lambda _: "a.json")
        monkeypatch.setattr(conda, "url_of", lambda _: f"{server.url}/conda/a.conda")
        server.offers["conda"] = GOOD[::-1]
        with pytest.raises(ForgeError, match=r"a\.conda.*SHA-256"):
            stock_up.stock_tool(tmp_path, "a")
        server.offers["conda"] = GOOD
        for _ in range(2):
            stock_up.stock_tool(tmp_path, "a")
        assert (tmp_path / offline.TOOLS / "a.conda").read_bytes() == GOOD
        assert len(server.requests) == 2


# One and two share a block. One crosses blocks, and has a name too long for a plain tar header.
ONE = {"big.c": noise(150_000), f"{'long/' * 30}name.c": b"1"}
TWO = {"early.c": b"2", "late.c": noise(70_000)}
LARGE_PINS = """\
# A comment.
one:
  <<: &large
    debian: pool/large.tar.xz
  version: "1"
  root: one/
  licence: MIT

two:
  <<: *large
  version: "1"
  root: two/
  upstream: {url}/upstream/two.tar.gz
  licence: MIT
"""


def large_archive(one=ONE):
    if not shutil.which("xz"):
        pytest.skip("needs xz")
    files = {
        "before": noise(900_000),
        **{f"one/{path}": data for path, data in one.items()},
        "two/early.c": TWO["early.c"],
        "between": noise(900_001),
        "two/late.c": TWO["late.c"],
        "after": noise(900_002),
    }
    command = ["xz", "-0", "--block-size=100000"]
    return subprocess.run(command, input=tar_of(files), capture_output=True, check=True).stdout


@pytest.fixture
def large(server, tmp_path):
    """An archive of many blocks that the script has pinned. The cache is empty."""
    archive = server.offers["mirror"] = large_archive()
    write_pins(LARGE_PINS.format(url=server.url))
    pin_sources.main(["one"])
    shutil.rmtree(tmp_path / "cache")
    server.requests.clear()
    server.sent = 0
    return archive


class TestBlocks:
    def test_only_the_needed_ones_are_downloaded_and_each_once(self, server, large):
        fetch_sources(["one", "two"])
        assert (fetched("one"), fetched("two")) == (ONE, TWO)
        # The one byte more finds out whether the server honours Range.
        assert server.sent - 1 == download_size(["one", "two"]) < len(large) / 6
        assert server.sent < download_size(["one"]) + download_size(["two"])

    def test_a_server_that_ignores_range_is_read_in_one_pass(self, server, large):
        server.offers["mirror"] = lambda _: (200, large)
        fetch_sources(["one", "two"])
        assert (fetched("one"), fetched("two")) == (ONE, TWO)
        assert server.asked() == ["mirror"] * 2

    def test_a_cut_block_is_resumed(self, server, large):
        server.offers["mirror"] = lambda headers: cut(file_reply(large, headers), 30_000)
        assert fetched("two") == TWO
        assert server.sent - 1 == download_size(["two"])

    def test_a_mirror_with_other_bytes_there_gives_way(self, server, large):
        server.offers |= {"mirror": large[::-1], "apt": large}
        assert fetched("one") == ONE

    def test_the_snapshot_archive_sends_only_what_upstream_did_not(self, server, large):
        upstream = tarball(TWO)
        server.offers = {"upstream": upstream, "snapshot": large}
        fetch_sources(["one", "two"])
        assert (fetched("one"), fetched("two")) == (ONE, TWO)
        assert server.sent - 1 == len(upstream) + download_size(["one"])

    def test_a_table_for_other_content_is_not_used(self, server, large):
        text = (bundled_data.DATA / "sources.yaml").read_text()
        text = text.replace(hash_of(TWO), hash_of({"late.c": TWO["late.c"]}))
        write_pins(f"{text}  keep: [late.c]\n")
        assert list(fetched("two")) == ["late.c"]
        assert server.sent == len(large)


class TestPinning:
    def test_a_new_archive_is_pinned_once_for_all_its_sources(self, server, large):
        changed = ONE | {"new.c": b""}
        archive = server.offers["mirror"] = large_archive(changed)
        pin_sources.main(["two"])
        text = (bundled_data.DATA / "sources.yaml").read_text()
        assert text.startswith("# A comment.")
        assert text.count(hashlib.sha256(archive).hexdigest()) == 1
        assert {pin.sha1 for pin in source_pins().values()} == {hashlib.sha1(archive).hexdigest()}
        assert (fetched("one"), fetched("two")) == (changed, TWO)
        assert table_of("one") and table_of("two")

    def test_pinning_again_changes_nothing(self, server, large, tmp_path):
        before = {path: path.read_bytes() for path in bundled_data.DATA.iterdir()}
        (tmp_path / "copy").write_bytes(large)
        pin_sources.main(["one", "--archive", str(tmp_path / "copy")])
        assert {path: path.read_bytes() for path in before} == before
        assert server.sent < len(large) / 6

    def test_a_local_tarball_leaves_the_other_sources_of_the_archive(self, large, tmp_path):
        two = source_pins()["two"]
        (tmp_path / "mine.tar.gz").write_bytes(tarball(KEPT))
        pin_sources.main(["one", "--version", "2.0", "--local", str(tmp_path / "mine.tar.gz")])
        assert (source_pins()["one"].version, fetched("one")) == ("2.0", KEPT)
        assert (source_pins()["two"], fetched("two")) == (two, TWO)

    @pytest.mark.parametrize(
        ("name", "changes", "message"),
        [
            ("dmeo", {}, "Did you mean 'demo'"),
            ("demo", {"root": "nowhere/"}, "would keep no file"),
            ("demo", {"notices": ["COPYING"]}, "has no COPYING"),
            ("demo", {"kepe": []}, "unknown field `kepe`"),
        ],
    )
    def test_a_mistake_is_named(self, server, pin, name, changes, message):
        server.offers["mirror"] = GOOD
        pin(**changes)
        with pytest.raises(ForgeError, match=message):
            pin_sources.main([name])
