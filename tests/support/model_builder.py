"""Writes small .tflite files, including ones that no converter would."""

from dataclasses import dataclass, field

import flatbuffers
import tflite
from flatbuffers import flexbuffers

FLOAT32, INT32 = tflite.TensorType.FLOAT32, tflite.TensorType.INT32
DT_FLOAT, DT_INT32, DT_STRING, DT_INT64 = 1, 3, 7, 9


@dataclass
class Quantization:
    """The details of a tensor's quantization. Kind 2 is blockwise."""

    kind: int = 2
    scale_dtype: int = tflite.TensorType.FLOAT16
    zero_points: int = -1
    block_shape: list[int] = field(default_factory=list)


@dataclass
class Node:
    """Takes one input and gives one output, of the same type and shape."""

    name: str = ""
    options: bytes = b""
    builtin: int = tflite.BuiltinOperator.CUSTOM
    version: int = 1
    dtype: int = FLOAT32
    shape: list[int] = field(default_factory=lambda: [4])
    intermediate: int | None = None  # the type of one more tensor
    # Of the input:
    quantization: Quantization | None = None
    external_buffer: int = 0


def _field(number, content):
    assert len(content) < 128
    return bytes([number << 3 | 2, len(content)]) + content


def flex_node(op, dtype=FLOAT32, **attributes):
    """An attribute is a type's number, or the bytes of an AttrValue, all below 128."""
    node_def = _field(2, op.encode())
    for name, value in attributes.items():
        encoded = value if isinstance(value, bytes) else bytes([6 << 3, value])
        node_def += _field(5, _field(1, name.encode()) + _field(2, encoded))
    return Node(f"Flex{op}", bytes(flexbuffers.Dumps([op, node_def.decode()])), dtype=dtype)


def custom_node(name, **attributes):
    return Node(name, bytes(flexbuffers.Dumps(attributes)) if attributes else b"")


def build_model(nodes, external_buffer=None, unused=()):
    """Node N reads the input xN and writes the output yN.

    `external_buffer` is the (offset, size) of weights after the flatbuffer. The nodes in `unused`
    get only an operator code.
    """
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
        for node in (*nodes, *unused)
    ]
    extra_tensors = []

    def extra_tensor(dtype):
        extra_tensors.append(table("Tensor", Type=dtype))
        return 2 * len(nodes) + len(extra_tensors) - 1

    # The `tflite` package is too old to write these tables, so their fields go by position.
    def quantization(details):
        scales, block_shape = extra_tensor(details.scale_dtype), integers(details.block_shape)
        b.StartObject(4)
        b.PrependInt32Slot(0, scales, 0)
        b.PrependInt32Slot(1, details.zero_points, 0)
        b.PrependInt32Slot(2, 32, 0)
        b.PrependUOffsetTRelativeSlot(3, block_shape, 0)
        return table("QuantizationParameters", DetailsType=details.kind, Details=b.EndObject())

    def tensor(name, node, details=None, external_buffer=0):
        name, shape = b.CreateString(name), integers(node.shape)
        parameters = quantization(details) if details else 0
        b.StartObject(11)
        tflite.TensorAddName(b, name)
        tflite.TensorAddShape(b, shape)
        tflite.TensorAddType(b, node.dtype)
        tflite.TensorAddQuantization(b, parameters)
        b.PrependUint32Slot(10, external_buffer, 0)
        return b.EndObject()

    tensors = [
        each
        for n, node in enumerate(nodes)
        for each in (
            tensor(f"x{n}", node, node.quantization, node.external_buffer),
            tensor(f"y{n}", node),
        )
    ]
    operators = [
        table(
            "Operator",
            OpcodeIndex=n,
            Inputs=integers([2 * n]),
            Outputs=integers([2 * n + 1]),
            Intermediates=integers(
                [] if node.intermediate is None else [extra_tensor(node.intermediate)]
            ),
            CustomOptions=b.CreateByteVector(node.options),
        )
        for n, node in enumerate(nodes)
    ]
    subgraph = table(
        "SubGraph",
        Tensors=vector(tensors + extra_tensors),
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
