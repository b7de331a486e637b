"""Field types that the matrix and op lists share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, get_args

import pydantic

from tflite_forge.config.yaml_file import problem
from tflite_forge.errors import InputError, did_you_mean


def format_version(newest: int) -> pydantic.BeforeValidator:
    def check(value: object) -> object:
        if value not in [str(number) for number in range(1, newest + 1)]:
            known = f"versions 1 to {newest}" if newest > 1 else "version 1"
            raise problem(
                f"this release reads {known}, not {value!r}. "
                "If a newer release wrote the file, upgrade tflite-forge."
            )
        return value

    return pydantic.BeforeValidator(check)


def _beside_the_file(path: Path, info: pydantic.ValidationInfo) -> Path:
    assert info.context
    folder: Path = info.context["folder"]
    return folder / path.expanduser()


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def one_of(literal: Any) -> pydantic.BeforeValidator:
    """Accepts any letter case, and suggests the nearest choice."""
    choices = get_args(literal)

    def check(value: object) -> str:
        if (word := str(value).strip().lower()) not in choices:
            raise problem(f"use one of {', '.join(choices)}.{did_you_mean(word, choices)}")
        return word

    return pydantic.BeforeValidator(check)


def flag_choices(flag: str, given: Sequence[str], literal: Any) -> tuple[Any, ...]:
    choices = get_args(literal)
    for word in given:
        if word.lower() not in choices:
            raise InputError(
                f"{flag} {word}: use one of {', '.join(choices)}, and repeat the flag for "
                f"more.{did_you_mean(word, choices)}"
            )
    return tuple(word.lower() for word in given)


def matching(
    is_valid: Callable[[str], object], expected: str, *, is_secret: bool = False
) -> pydantic.AfterValidator:
    def check(value: str) -> str:
        if not is_valid(value):
            raise problem(f"{'it' if is_secret else repr(value)} is not {expected}.")
        return value

    return pydantic.AfterValidator(check)


RelativePath = Annotated[Path, pydantic.AfterValidator(_beside_the_file)]
# `models: a.tflite` means the same as `models: [a.tflite]`.
OneOrMore = pydantic.BeforeValidator(_as_list)
