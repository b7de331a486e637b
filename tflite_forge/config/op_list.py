"""Op lists: what a build needs to know about a model, without the model."""

import itertools
import re
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

import pydantic

from tflite_forge import data_types, templating
from tflite_forge.config.fields import FormatVersion, OneOrMore
from tflite_forge.config.yaml_file import Section, YamlFile, problem
from tflite_forge.errors import InputError, did_you_mean
from tflite_forge.files import write_if_changed
from tflite_forge.opset import BuiltinOp, CustomOp, FlexOp, OpSet, union

_MAX_COMBINATIONS = 10_000
_HEADER = "# An op list for tflite-forge."


def _data_type(spelling: object) -> str:
    if found := data_types.SPELLINGS.get(str(spelling).lower()):
        return found
    raise problem(f"unknown type {spelling!r}.{did_you_mean(str(spelling), data_types.SPELLINGS)}")


def _tensor_type(spelling: object) -> str:
    # A model for a newer runtime may have a type that ours lacks.
    word = str(spelling).lower()
    is_tflites = word in data_types.TFLITE_TYPES or re.fullmatch(r"unknown_-?\d+", word)
    return word if is_tflites else data_types.familiar_name(_data_type(spelling))


def _by_name(value: object) -> object:
    """Accepts a list of names in place of a mapping with no details."""
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return dict.fromkeys(value, ())
    if isinstance(value, dict):
        return {name: () if details is None else details for name, details in value.items()}
    return value


DataTypes = Annotated[tuple[Annotated[str, pydantic.BeforeValidator(_data_type)], ...], OneOrMore]
TensorType = Annotated[str, pydantic.BeforeValidator(_tensor_type)]
ByName = pydantic.BeforeValidator(_by_name)


class OpList(Section, frozen=True):
    version: FormatVersion
    builtin: Annotated[dict[str, Annotated[tuple[int, ...], OneOrMore]], ByName] | None = None
    builtin_types: dict[str, Annotated[tuple[TensorType, ...], OneOrMore] | None] = {}
    flex: Annotated[dict[str, Annotated[tuple[dict[str, DataTypes], ...], OneOrMore]], ByName] = {}
    custom: Annotated[tuple[str, ...], OneOrMore] = ()


def read_op_list(
    path: Path, builtin_names: Collection[str], flex_names: Collection[str]
) -> tuple[OpSet, bool]:
    """Returns the ops, and whether the file says which builtin ops are needed."""
    file = YamlFile(path)
    listed = file.validate(OpList)
    origin = (str(path),)

    def spelt(section: str, name: str, known: Collection[str]) -> str:
        if name in known or name.startswith("UNKNOWN_"):
            return name
        same = [each for each in known if name.lower() in (each.lower(), f"flex{each.lower()}")]
        if len(same) == 1:
            return same[0]
        entries: Any = file.content[section]
        place = entries.index(name) if isinstance(entries, list) else name
        hint = did_you_mean(name, known) or " For an op of your own, add it to `custom_ops`."
        raise InputError(file.at((section, place), f"unknown op {name!r}.{hint}"))

    flex = []
    for name, choices in listed.flex.items():
        op = spelt("flex", name, flex_names)
        for types in choices or ({},):
            named = {attribute: each for attribute, each in types.items() if each}
            for combination in itertools.product(*named.values()):
                chosen = dict(zip(named, combination, strict=True))
                flex.append(FlexOp(name=op, types=chosen, needed_by=origin))
                if len(flex) > _MAX_COMBINATIONS:
                    message = f"over {_MAX_COMBINATIONS:,} type combinations. Leave the types out."
                    raise InputError(file.at(("flex", name), message))
    typed = {spelt("builtin_types", n, builtin_names): t for n, t in listed.builtin_types.items()}
    builtin = tuple(
        BuiltinOp(name=op, versions=versions, types=typed.get(op) or (), needed_by=origin)
        for name, versions in (listed.builtin or {}).items()
        for op in [spelt("builtin", name, builtin_names)]
    )
    custom = tuple(CustomOp(name=name, needed_by=origin) for name in listed.custom)
    ops = union([OpSet(builtin=builtin, flex=tuple(flex), custom=custom)])
    return ops, listed.builtin is not None


def write_op_list(path: Path, ops: OpSet) -> None:
    flex: dict[str, list[dict[str, str]]] = {}
    for op in ops.flex:
        types = {name: data_types.familiar_name(value) for name, value in op.types.items()}
        flex.setdefault(op.name, []).append(types)
    text = templating.render("op_list.yaml.j2", header=_HEADER, ops=ops, flex=flex).encode()
    if path.exists() and not (path.is_file() and path.read_bytes().startswith(_HEADER.encode())):
        raise InputError(f"{path} exists, and `inspect` did not write it. Choose another name.")
    write_if_changed(path, text)
