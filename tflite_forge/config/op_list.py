"""Op lists: what a build needs to know about a model, without the model."""

import itertools
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any

import pydantic

from tflite_forge import data_types, templating
from tflite_forge.config.fields import OneOrMore, format_version
from tflite_forge.config.yaml_file import Section, YamlFile, problem
from tflite_forge.errors import InputError, did_you_mean
from tflite_forge.files import write_if_changed
from tflite_forge.models.schema import schema
from tflite_forge.opset import BuiltinOp, CustomOp, FlexOp, OpSet, union

_VERSION = 2
_MAX_COMBINATIONS = 10_000
_HEADER = "# An op list for tflite-forge."


def _numbered(spelling: object, name_of: Callable[[int], str]) -> str | None:
    """`inspect` writes what it has no name for as UNKNOWN_<number>. We may have one by now."""
    found = re.fullmatch(r"unknown_(-?\d{1,10})", str(spelling), re.IGNORECASE)
    return name_of(int(found[1])) if found else None


def _data_type(spelling: object) -> str:
    known = data_types.SPELLINGS.get(str(spelling).lower())
    if found := known or _numbered(spelling, schema().tensorflow_type):
        return found
    raise problem(f"unknown type {spelling!r}.{did_you_mean(str(spelling), data_types.SPELLINGS)}")


def _tensor_type(spelling: object) -> str:
    if (word := str(spelling).lower()) in schema().tensor_types.values():
        return word
    return _numbered(word, schema().tensor_type) or data_types.familiar_name(_data_type(spelling))


def _by_name(value: object) -> object:
    """Accepts a name, or a list of names, in place of a mapping with no details."""
    if isinstance(value, str) and value:
        return {value: ()}
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return dict.fromkeys(value, ())
    if isinstance(value, dict):
        return {name: () if details is None else details for name, details in value.items()}
    return value


DataTypes = Annotated[tuple[Annotated[str, pydantic.BeforeValidator(_data_type)], ...], OneOrMore]
TensorType = Annotated[str, pydantic.BeforeValidator(_tensor_type)]
ByName = pydantic.BeforeValidator(_by_name)
Versions = Annotated[tuple[int, ...], OneOrMore]


class OpList(Section, frozen=True):
    version: Annotated[int, format_version(_VERSION)]
    builtin: Annotated[dict[str, Versions], ByName] | None = None
    builtin_types: dict[str, Annotated[tuple[TensorType, ...], OneOrMore] | None] = {}
    flex: Annotated[dict[str, Annotated[tuple[dict[str, DataTypes], ...], OneOrMore]], ByName] = {}
    custom: Annotated[dict[str, Versions], ByName] = {}


def _widened(op: str, types: tuple[str, ...]) -> tuple[str, ...]:
    """Version 1 has only the types of inputs and outputs. Allows for those that it left out."""
    if op in ("LSTM", "UNIDIRECTIONAL_SEQUENCE_LSTM"):
        return ()  # their intermediate tensors may have any type
    # int4 weights may be blockwise, with their scales in a float16 tensor.
    return (*types, "float16") if "int4" in types else types


def read_op_list(
    path: Path, builtin_names: Collection[str], flex_names: Collection[str]
) -> tuple[OpSet, bool]:
    """Returns the ops, and whether the file says which builtin ops are needed."""
    file = YamlFile(path)
    listed = file.validate(OpList)
    origin = (str(path),)
    # An op without a kernel is no misspelling. The planner refuses it, as it does in a model.
    builtin_names = {*builtin_names, *schema().builtin_ops.values()}

    def spelt(section: str, name: str, known: Collection[str]) -> str:
        if name in known:
            return name
        if section != "flex" and (numbered := _numbered(name, schema().builtin_op)):
            return numbered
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
    if listed.version == 1:
        typed = {op: _widened(op, types or ()) for op, types in typed.items()}
    builtin = tuple(
        BuiltinOp(name=op, versions=versions, types=typed.get(op) or (), needed_by=origin)
        for name, versions in (listed.builtin or {}).items()
        for op in [spelt("builtin", name, builtin_names)]
    )
    custom = tuple(
        CustomOp(name=name, versions=versions, needed_by=origin)
        for name, versions in listed.custom.items()
    )
    ops = union([OpSet(builtin=builtin, flex=tuple(flex), custom=custom)])
    return ops, listed.builtin is not None


def write_op_list(path: Path, ops: OpSet) -> None:
    flex: dict[str, list[dict[str, str]]] = {}
    for op in ops.flex:
        types = {name: data_types.familiar_name(value) for name, value in op.types.items()}
        flex.setdefault(op.name, []).append(types)
    custom = {op.name: list(op.versions) for op in ops.custom}
    text = templating.render(
        "op_list.yaml.j2", header=_HEADER, version=_VERSION, ops=ops, flex=flex, custom=custom
    ).encode()
    if path.exists() and not (path.is_file() and path.read_bytes().startswith(_HEADER.encode())):
        raise InputError(f"{path} exists, and `inspect` did not write it. Choose another name.")
    write_if_changed(path, text)
