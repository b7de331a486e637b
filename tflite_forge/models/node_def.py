"""Reads the NodeDef in a Flex op's options, without TensorFlow."""

from functools import cache
from typing import Any

from flatbuffers import flexbuffers
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import DecodeError

from tflite_forge.models.model import FlexNode
from tflite_forge.models.schema import schema

_Field = descriptor_pb2.FieldDescriptorProto
# The fields that we read from node_def.proto and attr_value.proto: name, number, type, repeated.
_MESSAGES: dict[str, list[tuple[str, int, Any, bool]]] = {
    "NodeDef": [("op", 2, _Field.TYPE_BYTES, False), ("attr", 5, "Entry", True)],
    "Entry": [("key", 1, _Field.TYPE_BYTES, False), ("value", 2, "AttrValue", False)],
    "AttrValue": [
        ("list", 1, "ListValue", False),
        ("s", 2, _Field.TYPE_BYTES, False),
        ("i", 3, _Field.TYPE_INT64, False),
        ("f", 4, _Field.TYPE_FLOAT, False),
        ("b", 5, _Field.TYPE_BOOL, False),
        ("type", 6, _Field.TYPE_INT32, False),
        ("shape", 7, _Field.TYPE_BYTES, False),
        ("tensor", 8, _Field.TYPE_BYTES, False),
        ("placeholder", 9, _Field.TYPE_BYTES, False),
        ("func", 10, "Function", False),
    ],
    "ListValue": [("type", 6, _Field.TYPE_INT32, True)],
    "Function": [("name", 1, _Field.TYPE_BYTES, False)],
}


@cache
def _node_def_class() -> Any:
    file = descriptor_pb2.FileDescriptorProto(name="node_def.proto")
    for message_name, fields in _MESSAGES.items():
        message = file.message_type.add(name=message_name)
        for name, number, kind, repeated in fields:
            field = message.field.add(name=name, number=number)
            field.label = _Field.LABEL_REPEATED if repeated else _Field.LABEL_OPTIONAL
            if isinstance(kind, str):
                field.type_name = kind
            else:
                field.type = kind
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("NodeDef"))


def read_flex_node(custom_name: str, options: bytes) -> tuple[FlexNode, set[str]]:
    """Returns the node, and the names of its attributes that are not zero."""
    # The options are a flexbuffer vector of the op's name and its NodeDef.
    try:
        node = _node_def_class().FromString(
            bytes(flexbuffers.GetRoot(options).AsVector[1].AsStringBytes)
        )
    except DecodeError as error:
        raise ValueError(f"{custom_name} has a malformed NodeDef") from error
    types: dict[str, str | tuple[str, ...]] = {}
    functions = {}
    attributes = {entry.key.decode(): entry.value for entry in node.attr}
    for key, value in sorted(attributes.items()):
        if value.HasField("type"):
            types[key] = schema().tensorflow_type(value.type)
        elif value.list.type:
            types[key] = tuple(map(schema().tensorflow_type, value.list.type))
        elif value.HasField("func"):
            functions[key] = value.func.name.decode()
    encoding = attributes["input_encoding"].s.decode() if "input_encoding" in attributes else ""
    # A name that starts with "_" is a note on the node, which no op defines.
    chosen = {key for key, value in attributes.items() if key[:1] != "_" and not _is_zero(value)}
    return FlexNode(custom_name, node.op.decode(), types, functions, encoding), chosen


def _is_zero(value: Any) -> bool:
    """False, 0, "" or an empty list. The Flex delegate drops unknown attributes by this rule."""
    if any(map(value.HasField, ("type", "shape", "tensor", "placeholder", "func"))):
        return False
    return not (value.s or value.i or value.f or value.b or value.list.ByteSize())
