import json
import shutil
import uuid
import zipfile

import pytest
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator
from support import corpus
from support.cli import forge
from support.loopback import serving
from support.registries import TOKEN, Github, MavenRepository
from support.tools import maven_resolve, need, output_of

from tflite_forge.files import sha256_of

ARM64 = "android-arm64-v8a"
ERF = corpus.model("transformer_erf")


def release(folder, *flags, version="1.0.0", models=(ERF,), more="", **options):
    matrix = {"version": 1, "models": list(map(str, models)), "platforms": ["android", "linux"]}
    lines = [f"{key}: {json.dumps(value)}" for key, value in matrix.items()]
    config = folder / "targets.yaml"
    config.write_text("\n".join([*lines, f"packaging: {{version: {version}}}", more]))
    return forge("release", "--config", config, "--out", folder / "dist", *flags, **options)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    release(folder, "--require-run")
    return folder / "dist"


def test_a_release_has_every_package_and_their_checksums(first):
    checked = output_of("sha256sum", "--check", "SHA256SUMS", cwd=first / "release")
    names = {line.removesuffix(": OK") for line in checked.splitlines()}
    assert names == {path.name for path in (first / "release").iterdir()} - {"SHA256SUMS"}
    assert {name.rpartition(".")[2] for name in names} >= {"aar", "tgz", "whl", "zip"}
    assert f"{ARM64}, 1 model(s) passed" in (first / "release/NOTES.md").read_text()
    assert not any(str(corpus.ROOT).encode() in (first / "release" / n).read_bytes() for n in names)


def test_the_sbom_and_the_licences_name_what_was_linked(first):
    text = (first / "release/sbom.cdx.json").read_text()
    assert JsonStrictValidator(SchemaVersion.V1_6).validate_str(text) is None
    parts = {each["name"]: each for each in json.loads(text)["components"]}
    library = f"{ARM64}/lib/libtensorflowlite_flex_jni.so"
    assert parts[library]["hashes"][0]["content"] == sha256_of(first / library)
    licences = (first / "release/LICENSES.txt").read_text()
    for source, is_linked in {"protobuf": True, "xnnpack": True, "icu": False}.items():
        assert (source in parts) == (f"==== {source} " in licences) == is_linked


def test_the_next_release_is_compared_signed_and_drops_stale_targets(first, tmp_path):
    need("gpg")
    home = {"GNUPGHOME": str(tmp_path)}
    key = ["--batch", "--passphrase=", "--quick-generate-key", "releases", "ed25519"]
    output_of("gpg", "--homedir", tmp_path, *key)
    out = shutil.copytree(first, tmp_path / "dist")
    (out / "linux-x86_64/mine").write_text("mine")
    flags = ["--platform", "android", "--sign", "releases"]
    try:
        models = [ERF, corpus.model("flex_only_in_while")]
        release(tmp_path, *flags, version="1.1.0", models=models, env=home)
        output_of("gpg", "--homedir", tmp_path, "--verify", out / "release/SHA256SUMS.asc")
    finally:
        output_of("gpgconf", "--homedir", tmp_path, "--kill", "all")
    notes = (out / "release/NOTES.md").read_text()
    assert "Since 1.0.0" in notes
    assert "`WHILE`" in next(line for line in notes.splitlines() if "Ops added" in line)
    assert "Libraries removed: `linux-x86_64 core`" in notes
    assert [path.name for path in (out / "linux-x86_64").iterdir()] == ["mine"]
    signed = zipfile.ZipFile(out / "release/tensorflow-lite-maven-1.1.0.zip").namelist()
    assert sum(name.endswith(".asc") for name in signed) == 9


def test_a_failed_check_releases_nothing(tmp_path):
    model = shutil.copy(ERF, tmp_path)
    case = json.loads(ERF.with_name("case.json").read_text())
    next(iter(case["steps"][0]["outputs"].values()))["values"][0] += 1
    (tmp_path / "case.json").write_text(json.dumps(case))
    result = release(tmp_path, "--platform", "linux", models=[model], exits=1)
    assert "Nothing was released" in result.stderr
    assert not (tmp_path / "dist").exists()


def test_targets_from_other_machines_give_the_same_release(first, tmp_path):
    theirs = tmp_path / "theirs"
    shutil.copytree(first / ARM64, theirs / ARM64)
    release(tmp_path, "--prebuilt", theirs)
    sums = "release/SHA256SUMS"
    assert (tmp_path / "dist" / sums).read_text() == (first / sums).read_text()
    other = [corpus.model("lstm_dynamic")]
    refused = release(tmp_path, "--prebuilt", theirs, models=other, exits=2)
    assert "another set of ops" in refused.stderr


@pytest.mark.full
def test_maven_resolves_what_was_published(tmp_path):
    # A version of its own, because Maven keeps whatever it has once resolved.
    version, github = f"1.0.0-b{uuid.uuid4().int % 10**9}", Github()
    tokens = {"MAVEN_TOKEN": TOKEN, "GITHUB_TOKEN": TOKEN, "NO_PROXY": "127.0.0.1"}
    with serving(MavenRepository()) as maven, serving(github) as api:
        places = f"publish: {{maven: '{maven}', github: team/app, github_api: '{api}'}}"
        release(tmp_path, "--platform", "android", version=version, more=places)
        forge("publish", cwd=tmp_path, env=tokens)
        assert "published already" in forge("publish", cwd=tmp_path, env=tokens).stdout
        wanted = [f"org.tfliteforge:tensorflow-lite-select-tf-ops:{version}:aar"]
        resolved = maven_resolve(tmp_path / "app", wanted, repository=maven)
    assert len(resolved) == 2
    for path in resolved:
        assert (
            path.read_bytes() == github.files(f"v{version}")[path.name.replace(f"-{version}", "")]
        )
