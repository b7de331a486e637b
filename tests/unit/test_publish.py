import itertools
import time
from xml.etree import ElementTree

import msgspec
import pytest
from support.cli import forge
from support.loopback import serving
from support.registries import TOKEN, Github, MavenRepository

from tflite_forge import output_folder, templating
from tflite_forge.archives import zip_bytes
from tflite_forge.config.matrix import Packaging, Publishing
from tflite_forge.errors import ForgeError
from tflite_forge.package.maven import bundle_name, checksums
from tflite_forge.publish import server
from tflite_forge.publish.pipeline import publish
from tflite_forge.release.manifest import Manifest
from tflite_forge.release.seal import sealed

LISTING = "/g/a/maven-metadata.xml"


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    for name in ("MAVEN_TOKEN", "GITHUB_TOKEN"):
        monkeypatch.setenv(name, TOKEN)
    monkeypatch.delenv("MAVEN_USERNAME", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(server, "RETRY", server.RETRY.new(backoff_factor=0))


def write_release(out, version="1.0", aar=b"aar"):
    listing = templating.render(
        "maven/maven-metadata.xml.j2",
        name="a",
        packaging=Packaging(group="g", version=version),
        updated="1",
    )
    stem = f"g/a/{version}/a-{version}"
    maven = {f"{stem}.pom": b"pom", f"{stem}.aar": aar, LISTING[1:]: listing.encode()}
    manifest = Manifest(version=version, ops=[], libraries=[], runs={})
    files = {
        bundle_name(version): zip_bytes(maven | checksums(maven)),
        "release.json": msgspec.json.encode(manifest),
        "NOTES.md": b"Notes",
    }
    output_folder.replace_folder(out, "release", sealed(files, None))
    return sealed(files, None)


def send(out, maven, github):
    with serving(maven) as maven_url, serving(github) as api:
        return list(publish(out, Publishing(maven=maven_url, github="team/app", github_api=api)))


def test_each_version_is_uploaded_once(tmp_path):
    maven, github = MavenRepository(), Github()
    for version in ("1.0", "1.1", "2.0"):
        files = write_release(tmp_path, version)
        assert send(tmp_path, maven, github)
        assert send(tmp_path, maven, github) == []
        assert github.files(f"v{version}") == files
        assert github.writes[-1] == ("PATCH", "/N")
    assert [each["draft"] for each in github.releases] == [False] * 3
    assert maven.writes.index("/g/a/1.0/a-1.0.aar") < maven.writes.index("/g/a/1.0/a-1.0.pom")
    listed = ElementTree.fromstring(maven.files[LISTING]).iter("version")
    assert [each.text for each in listed] == ["1.0", "1.1", "2.0"]
    assert checksums({LISTING: maven.files[LISTING]}).items() <= maven.files.items()


@pytest.mark.parametrize("knows_it", ["maven", "github"])
def test_a_published_version_is_never_replaced(tmp_path, knows_it):
    used = {"maven": MavenRepository(), "github": Github()}
    write_release(tmp_path)
    send(tmp_path, **used)
    used[knows_it].writes.clear()
    places = {"maven": MavenRepository(), "github": Github(), knows_it: used[knows_it]}
    write_release(tmp_path, aar=b"another")
    with pytest.raises(ForgeError, match=r"Raise `packaging\.version`"):
        send(tmp_path, **places)
    assert [place.writes for place in places.values()] == [[], []]


def test_every_other_request_failing_only_slows_it(tmp_path):
    def flaky(answer):
        fails = itertools.cycle([True, False])
        return lambda *request: (
            (503, b"") if request[0] != "POST" and next(fails) else answer(*request)
        )

    maven, github, files = MavenRepository(), Github(), write_release(tmp_path)
    send(tmp_path, flaky(maven), flaky(github))
    assert (github.files("v1.0"), maven.files["/g/a/1.0/a-1.0.aar"]) == (files, b"aar")


def test_a_post_whose_answer_is_lost_is_not_made_twice(tmp_path):
    github, files = Github(), write_release(tmp_path)

    def hanging_up(method, *request):
        reply = github(method, *request)
        return None if method == "POST" else reply

    send(tmp_path, MavenRepository(), hanging_up)
    assert github.files("v1.0") == files


def test_a_release_stays_a_draft_until_a_later_run_completes_it(tmp_path):
    maven, github, files = MavenRepository(), Github(), write_release(tmp_path)

    def breaking(method, path, *request):
        reply = github(method, path, *request)
        if "name=NOTES" not in path:
            return reply
        github.assets[-1]["state"] = "starter"
        return 502, b""

    with pytest.raises(ForgeError, match="502"):
        send(tmp_path, maven, breaking)
    assert github.releases[0]["draft"]
    send(tmp_path, maven, github)
    assert not github.releases[0]["draft"]
    assert github.files("v1.0") == files
    assert {each["state"] for each in github.assets} == {"uploaded"}


def test_an_upload_that_is_sent_to_a_login_page_fails(tmp_path):
    def redirecting(method, path, *_):
        return (302, b"", ("Location", "/login")) if method == "PUT" else (404, b"")

    write_release(tmp_path)
    with pytest.raises(ForgeError, match="302"):
        send(tmp_path, redirecting, Github())


def test_a_silent_server_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "TIMEOUT_SECONDS", (5, 0.02))
    write_release(tmp_path)
    with pytest.raises(ForgeError, match="again later"):
        send(tmp_path, lambda *_: time.sleep(0.1), Github())


def test_a_changed_file_is_not_published(tmp_path):
    write_release(tmp_path)
    (tmp_path / "release/NOTES.md").write_text("Edited")
    with pytest.raises(ForgeError, match=r"NOTES\.md does not match"):
        send(tmp_path, MavenRepository(), Github())


@pytest.mark.parametrize(("token", "exits"), [(TOKEN, 0), ("s3cret-no", 1), ("s3cret\nb", 2)])
def test_no_token_is_printed(tmp_path, token, exits):
    write_release(tmp_path / "dist")
    with serving(MavenRepository()) as url:
        (tmp_path / "targets.yaml").write_text(f"version: 1\npublish:\n  maven: {url}")
        result = forge("publish", cwd=tmp_path, env={"MAVEN_TOKEN": token}, exits=exits)
    assert "s3cret" not in result.stdout + result.stderr
