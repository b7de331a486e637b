"""Writes small .tflite files, including ones that no converter would."""

from dataclasses import dataclass, field

import flatbuffers
import tflite
from flatbuffers import flexbuffers

FLOAT32, INT32 = tflite.TensorType.FLOAT32, tflite.TensorType.INT32
DT_FLOAT, DT_INT32, DT_STRING, DT_INT64 = 1, 3, 7, 9


@dataclass
class Node:
    """Takes one input and gives one output, of the same type and shape."""

    name: str = ""
    options: bytes = b""
    builtin: int = tflite.BuiltinOperator.CUSTOM
    version: int = 1
    dtype: int = FLOAT32
    shape: list[int] = field(default_factory=lambda: [4])


def _field(number, content):
    assert len(content) < 128
    return bytes([number << 3 | 2, len(content)]) + content


def flex_node(op, dtype=FLOAT32, **types):
    node_def = _field(2, op.encode())
    for name, number in types.items():
        node_def += _field(5, _field(1, name.encode()) + _field(2, bytes([6 << 3, number])))
    return Node(f"Flex{op}", bytes(flexbuffers.Dumps([op, node_def.decode()])), dtype=dtype)


def custom_node(name, **attributes):
    return Node(name, bytes(flexbuffers.Dumps(attributes)) if attributes else b"")


def build_model(nodes, external_buffer=None):
    """Node N reads the input xN and writes the output yN. `external_buffer` is (offset, size)."""
    b = flatbuffers.Builder(0)

    def table(kind, **fields):
        getattr(tflite, f"{kind}Start")(b)
        for name, value in fields.items():
            getattr(tflite, f"{kind}Add{name}")(b, value)
        return getattr(tflite, f"{kind}End")(b)

    def vector(items, prepend=b.PrependUOffsetTRelative):
        b.StartVector(4, len(items), 4)
        for item in reversed(items):
            prepend(item)
        return b.EndVector()

    def integers(items):
        return vector(items, b.PrependInt32)

    codes = [
        table(
            "OperatorCode",
            CustomCode=b.CreateString(node.name),
            BuiltinCode=node.builtin,
            DeprecatedBuiltinCode=min(node.builtin, 127),
            Version=node.version,
        )
        for node in nodes
    ]
    tensors = [
        table(
            "Tensor", Name=b.CreateString(f"{side}{n}"), Shape=integers(node.shape), Type=node.dtype
        )
        for n, node in enumerate(nodes)
        for side in "xy"
    ]
    operators = [
        table(
            "Operator",
            OpcodeIndex=n,
            Inputs=integers([2 * n]),
            Outputs=integers([2 * n + 1]),
            CustomOptions=b.CreateByteVector(node.options),
        )
        for n, node in enumerate(nodes)
    ]
    subgraph = table(
        "SubGraph",
        Tensors=vector(tensors),
        Operators=vector(operators),
        Inputs=integers(range(0, len(tensors), 2)),
        Outputs=integers(range(1, len(tensors), 2)),
    )
    buffers = [table("Buffer")]
    if external_buffer:
        buffers.append(table("Buffer", Offset=external_buffer[0], Size=external_buffer[1]))
    model = table(
        "Model",
        Version=3,
        OperatorCodes=vector(codes),
        Subgraphs=vector([subgraph]),
        Buffers=vector(buffers),
    )
    b.Finish(model, b"TFL3")
    return bytes(b.Output())


def write_model(path, *nodes, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(build_model(nodes, **options))
    return path
