"""Reads a user's YAML file into a typed value. Every error names the file and the line."""

from pathlib import Path
from typing import Any

import pydantic
import yaml
from pydantic_core import PydanticCustomError

from tflite_forge.errors import InputError, did_you_mean

MAX_BYTES = 512 * 1024
MAX_DEPTH = 16
MAX_VALUES = 100_000  # after aliases are expanded

Location = tuple[str | int, ...]


class Section(pydantic.BaseModel, frozen=True):
    """A mapping that refuses unknown keys. A key with no value counts as left out."""

    @pydantic.model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        for key in given:
            if key not in cls.model_fields:
                hint = (
                    did_you_mean(key, cls.model_fields) or f" Use: {', '.join(cls.model_fields)}."
                )
                raise problem(f"unknown key {key!r}.{hint}", key)
        return {key: value for key, value in given.items() if value is not None}


def problem(message: str, *inside: str | int) -> PydanticCustomError:
    """For validators. `inside` leads from the value being checked to the one at fault."""
    return PydanticCustomError("problem", "{message}", {"message": message, "inside": inside})


class YamlFile:
    """Scalars stay text until a field's type converts them, so `1.10` and `no` survive."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Location, int] = {}
        if not path.is_file():
            raise InputError(f"{path}: there is no such file. Check the path.")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: it is over {MAX_BYTES // 1024} KB. Is it the right file?")
        self.content = self._parse(path.read_bytes())

    def validate[S: Section](self, kind: type[S], content: object = None) -> S:
        try:
            return kind.model_validate(
                content or self.content, context={"folder": self.path.parent}
            )
        except pydantic.ValidationError as failure:
            messages = (
                self.at((*error["loc"], *error.get("ctx", {}).get("inside", ())), error["msg"])
                for error in failure.errors()
            )
            raise InputError("\n".join(list(messages)[:10])) from None

    def at(self, location: Location, message: str) -> str:
        prefixes = (location[:length] for length in range(len(location), -1, -1))
        line = next(self._lines[prefix] for prefix in prefixes if prefix in self._lines)
        keys = ".".join(str(part) for part in location)
        return f"{self.path}:{line}: {keys + ': ' if keys else ''}{message}"

    def _parse(self, text: bytes) -> dict[str, Any]:
        try:
            self._require_shallow(text)
            root = yaml.compose(text, yaml.SafeLoader)
            if not isinstance(root, yaml.MappingNode):
                raise InputError(f"{self.path}:1: expected `key: value` lines, from `version: 1`.")
            self._lines[()] = root.start_mark.line + 1
            return self._mapping(root, ())
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            hint = " Indent with spaces, not tabs." if "'\\t'" in str(error.problem) else ""
            if "\N{NO-BREAK SPACE}".encode() in text:
                hint += " The file has a no-break space, as web pages use. Retype it as a space."
            raise InputError(
                f"{self.path}:{line}: not valid YAML: {error.problem}.{hint}"
            ) from None
        except yaml.YAMLError as error:
            raise InputError(f"{self.path}: not valid text ({error}). Save it as UTF-8.") from None

    def _require_shallow(self, text: bytes) -> None:
        depth = 0
        for event in yaml.parse(text, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                line = event.start_mark.line + 1 if event.start_mark else 1
                raise InputError(f"{self.path}:{line}: nested over {MAX_DEPTH} deep. Flatten it.")

    def _value(self, node: yaml.Node, location: Location, line: int) -> object:
        self._lines[location] = line + 1
        if len(self._lines) > MAX_VALUES or len(location) > MAX_DEPTH:
            raise InputError(f"{self.path}:{line + 1}: its aliases expand too far. Use fewer.")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, location)
        if isinstance(node, yaml.SequenceNode):
            items = enumerate(node.value)
            return [self._value(item, (*location, i), item.start_mark.line) for i, item in items]
        return None if node.tag.endswith(":null") else node.value

    def _mapping(self, node: yaml.MappingNode, location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(f"{self.path}:{line + 1}: a key must be plain text.")
            if key.value in mapping:
                raise InputError(f"{self.path}:{line + 1}: {key.value!r} appears twice. Keep one.")
            mapping[key.value] = self._value(value, (*location, key.value), line)
        merged = mapping.pop("<<", {})
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise InputError(self.at((*location, "<<"), "only mappings can be merged."))
            mapping = defaults | mapping
        return mapping
