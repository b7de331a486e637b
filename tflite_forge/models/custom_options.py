"""Reads a custom op's options, for showing them."""

import struct
from typing import Any

from flatbuffers import flexbuffers

_MAX_SHOWN_OPTION_BYTES = 4096


def custom_attributes(options: bytes) -> object:
    """A custom op may store anything, but most store a flat flexbuffer map."""
    if not options:
        return {}
    if len(options) > _MAX_SHOWN_OPTION_BYTES:
        return None
    try:
        entries = flexbuffers.GetRoot(options).AsMap
        return {entries.Keys[i].AsKey: _plain(entries.Values[i]) for i in range(len(entries))}
    except ValueError, TypeError, IndexError, KeyError, OverflowError, struct.error:
        return None


def _plain(value: Any) -> object:
    """One level only: nested containers can refer to themselves."""
    if value.IsVector or value.IsTypedVector or value.IsFixedTypedVector:
        items = next(
            getattr(value, f"As{kind}")
            for kind in ("Vector", "TypedVector", "FixedTypedVector")
            if getattr(value, f"Is{kind}")
        )
        return [_scalar(items[index]) for index in range(len(items))]
    return _scalar(value)


def _scalar(value: Any) -> object:
    return value.Value if value.IsNumeric or value.IsBool or value.IsString else "..."
