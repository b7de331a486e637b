"""The ops that a build must run. Builds are keyed on this, never on model bytes."""

from collections.abc import Iterable

import msgspec


class BuiltinOp(msgspec.Struct, frozen=True, kw_only=True):
    name: str  # as in TFLite's schema, such as CONV_2D
    versions: tuple[int, ...] = ()  # empty when an op list names no version
    types: tuple[str, ...] = ()  # of its nodes' tensors, such as float32; empty means all
    needed_by: tuple[str, ...] = ()


class FlexOp(msgspec.Struct, frozen=True, kw_only=True):
    """One TensorFlow op at one choice of types. An attribute left out means all its types."""

    name: str  # without the Flex prefix, such as Erf
    types: dict[str, str] = {}  # such as {"T": "DT_FLOAT"}
    needed_by: tuple[str, ...] = ()


class CustomOp(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    versions: tuple[int, ...] = ()  # empty when an op list names no version
    needed_by: tuple[str, ...] = ()


class OpSet(msgspec.Struct, frozen=True, kw_only=True):
    """Sorted and free of repeats. `needed_by` holds the paths of models and op lists."""

    builtin: tuple[BuiltinOp, ...] = ()
    flex: tuple[FlexOp, ...] = ()
    custom: tuple[CustomOp, ...] = ()


def union(sets: Iterable[OpSet]) -> OpSet:
    sets = list(sets)
    return OpSet(
        builtin=_merged(op for each in sets for op in each.builtin),
        flex=_merged(op for each in sets for op in each.flex),
        custom=_merged(op for each in sets for op in each.custom),
    )


def _merged[Op: (BuiltinOp, FlexOp, CustomOp)](ops: Iterable[Op]) -> tuple[Op, ...]:
    groups: dict[tuple[str, tuple[tuple[str, str], ...]], list[Op]] = {}
    for op in ops:
        types = tuple(sorted(op.types.items())) if isinstance(op, FlexOp) else ()
        groups.setdefault((op.name, types), []).append(op)
    merged = []
    for _, group in sorted(groups.items()):
        lists = (name for name in ("versions", "needed_by") if hasattr(group[0], name))
        joined = {
            name: tuple(sorted({v for op in group for v in getattr(op, name)})) for name in lists
        }
        if builtins := [op for op in group if isinstance(op, BuiltinOp)]:
            named = {name for op in builtins for name in op.types}
            joined["types"] = tuple(sorted(named)) if all(op.types for op in builtins) else ()
        merged.append(msgspec.structs.replace(group[0], **joined))
    return tuple(merged)
