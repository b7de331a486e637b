"""Renders templates/. Each language has a filter that keeps users' text as text."""

import json
import shlex
from functools import cache

import jinja2
import yaml

from tflite_forge.locations import TEMPLATES


def _starlark(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _yaml(value: list[str] | dict[str, str]) -> str:
    return yaml.safe_dump(value, default_flow_style=True, allow_unicode=True).strip()


def _kotlin(text: str) -> str:
    return json.dumps(text).replace("$", r"\$")


def _shell(value: object) -> str:
    return shlex.quote(str(value))


def _markdown_code(text: str) -> str:
    return "`{}`".format("".join(c if c.isprintable() and c != "`" else "?" for c in text))


def c_string(text: str) -> str:
    # Octal escapes end after three digits, so the next character cannot extend them.
    plain = {byte for byte in range(32, 127) if chr(byte) not in '"\\?'}
    body = "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in text.encode())
    return f'"{body}"'


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["xml.j2", "svg.j2"]),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        markdown_code=_markdown_code,
        starlark=_starlark,
        c_string=c_string,
        shell=_shell,
        yaml=_yaml,
        kotlin=_kotlin,
    )
    return environment


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)
