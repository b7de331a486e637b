import codecs
import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import corpus

from tflite_forge.config.matrix import load_matrix
from tflite_forge.config.request import make_request
from tflite_forge.errors import InputError

CLEAN = """\
version: 1
models: [my models/é.tflite]
platforms: [android, phone]
core: {xnnpack: no}
packaging: {version: 1.10}
targets:
  phone: {os: android, arch: aarch64, api: 26}
  android-x86_64: {default: true}
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "targets.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_matrix(path)

    return load


def test_rows_extend_the_built_in_ones(load, tmp_path):
    matrix = load(CLEAN)
    assert matrix.models == (tmp_path / "my models/é.tflite",)
    assert (matrix.core.xnnpack, matrix.packaging.version) == (False, "1.10")
    request = make_request(matrix, models=[corpus.model("cnn_float")])
    assert [(target.name, target.triple) for target in request.targets] == [
        ("android-arm64-v8a", "aarch64-linux-android21"),
        ("android-x86_64", "x86_64-linux-android21"),
        ("phone", "aarch64-linux-android26"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace("os: android", "os: Android").replace("no}", "False}").encode(),
        f"---\n{CLEAN}op_lists:\n".encode(),
    ],
)
def test_the_way_it_was_saved_does_not_matter(load, saved):
    assert load(saved) == load(CLEAN)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("version: 1\n\nmodles: []\n", 3, "Did you mean 'models'?"),
        ("version: 1\ncore:\n  xnnpak: true\n", 3, "Did you mean 'xnnpack'?"),
        ("version: 1\ncore:\n  xnnpack: maybe\n", 3, "boolean"),
        ("version: 1\nplatforms:\n  - host\n  - andriod\n", 4, "Did you mean 'android'?"),
        ("version: 1\ntargets:\n  x:\n    os: android\n    arch: arch64\n", 5, "'aarch64'"),
        ("version: 1\ntargets:\n  ../x: {os: linux, arch: x86_64}\n", 3, "target name"),
        ("version: 1\ntargets:\n  android-x86_64: {api: 19}\n", 3, "21"),
        ("version: 1\nmodels: []\nmodels: []\n", 3, "twice"),
        ("version:\xa01\nmodels: []\n", 2, "no-break space"),
        ("version: 2\n", 1, "upgrade"),
        ("models: []\n", 1, "version"),
        ("version: 1\ncore:\n\txnnpack: true\n", 3, "tabs"),
        ("version: 1\npackaging: {version: '1</version>'}\n", 2, "a version like"),
        ("version: 1\ncustom_ops:\n  A: {function: f, sources: [a.cc]}\n", 3, "no file"),
        ("version: 1\ncustom_ops:\n  A: {kind: app, function: 'f();g'}\n", 3, "function name"),
        ("version: 1\nmodels: " + "[" * 5000, 2, "nested"),
        ("version: 1\nmodels: &a [*a]\n", 2, "aliases"),
        ("", 1, "version: 1"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_error_gives_the_file_and_line(load, text, line, said):
    with pytest.raises(InputError) as error:
        load(text)
    assert f"targets.yaml:{line}: " in str(error.value)
    assert said in str(error.value)


def test_an_alias_bomb_is_refused(load):
    levels = "".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]\n" for n in range(1, 12))
    with pytest.raises(InputError, match="aliases"):
        load(f"k0: &k0 x\n{levels}")


WORDS = [
    "version:",
    "1",
    "models",
    "targets",
    "core",
    "custom_ops",
    "x",
    "os",
    "linux",
    "api",
    "-",
    "[",
    "]",
    "{",
    "}",
    ",",
    "<<",
    "&a",
    "*a",
    "~",
    "\t",
]


@given(st.lists(st.sampled_from([*WORDS, ": ", "\n", "\n  "]), max_size=20))
def test_any_text_is_read_or_refused(tmp_path_factory, words):
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    path.write_text("version: 1\n" + "".join(words))
    with contextlib.suppress(InputError):
        assert load_matrix(path).version == 1


def test_flags_replace_the_matrix(load):
    matrix = load(f"version: 1\nmodels: {corpus.model('video_conv3d')}\ncomponents: [core, gpu]\n")
    request = make_request(
        matrix, platforms=["Linux"], components=["flex"], models=[corpus.model("transformer_erf")]
    )
    assert [target.name for target in request.targets] == ["linux-x86_64"]
    assert request.components == ("flex",)
    assert [op.name for op in request.ops.flex] == ["Erf"]
