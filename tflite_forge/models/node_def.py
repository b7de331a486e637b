"""Reads the NodeDef in a Flex op's options, without TensorFlow."""

from functools import cache
from typing import Any

from flatbuffers import flexbuffers
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import DecodeError

from tflite_forge import data_types
from tflite_forge.models.model import FlexNode

_Field = descriptor_pb2.FieldDescriptorProto
# The fields that we read from node_def.proto and attr_value.proto: name, number, type, repeated.
_MESSAGES: dict[str, list[tuple[str, int, Any, bool]]] = {
    "NodeDef": [("op", 2, _Field.TYPE_BYTES, False), ("attr", 5, "Entry", True)],
    "Entry": [("key", 1, _Field.TYPE_BYTES, False), ("value", 2, "AttrValue", False)],
    "AttrValue": [
        ("list", 1, "ListValue", False),
        ("s", 2, _Field.TYPE_BYTES, False),
        ("type", 6, _Field.TYPE_INT32, False),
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


def read_flex_node(custom_name: str, options: bytes) -> FlexNode:
    """The options are a flexbuffer vector of the op's name and its NodeDef."""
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
            types[key] = data_types.from_number(value.type)
        elif value.list.type:
            types[key] = tuple(map(data_types.from_number, value.list.type))
        elif value.HasField("func"):
            functions[key] = value.func.name.decode()
    encoding = attributes["input_encoding"].s.decode() if "input_encoding" in attributes else ""
    return FlexNode(custom_name, node.op.decode(), types, functions, encoding)
