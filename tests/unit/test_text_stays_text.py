import ast
import re
import zipfile
from io import BytesIO
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tflite_forge import templating
from tflite_forge.archives import zip_bytes
from tflite_forge.config.matrix import Packaging
from tflite_forge.errors import InputError
from tflite_forge.render.package import Rule

TEXT = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from("\"\\\n'<&?"))


@given(TEXT)
def test_in_build_files(text):
    rendered = templating.render(
        "bazel/BUILD.j2", rules=[Rule("rule", "name", {"copts": [text]})], fixed=[]
    )
    *_, rule = ast.parse(rendered).body
    assert ast.literal_eval(rule.value.keywords[1].value) == [text]


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_in_c(text):
    literal = templating.c_string(text)
    assert re.fullmatch(r'"([^"\\?\n]|\\[0-7]{3})*"', literal)
    assert ast.literal_eval(f"b{literal}") == text.encode()


@given(TEXT)
def test_in_xml(text):
    pom = templating.render(
        "maven/pom.xml.j2", name="a", packaging=Packaging(), description=text, depends=[]
    )
    assert ElementTree.fromstring(pom).findtext("{*}description") == text


@given(st.dictionaries(st.text("ab/.", min_size=1), st.binary()))
def test_a_zip_depends_only_on_its_content(entries):
    assert zip_bytes(entries) == zip_bytes(dict(reversed(entries.items())))


def test_source_date_epoch(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    (entry,) = zipfile.ZipFile(BytesIO(zip_bytes({"a": b""}))).infolist()
    assert entry.date_time == (2023, 11, 14, 22, 13, 20)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "yesterday")
    with pytest.raises(InputError, match="SOURCE_DATE_EPOCH"):
        zip_bytes({})
