"""The files that native/runner/runner.c reads and writes.

Numbers are little-endian int64, and byte strings follow their length.
Steps: a count; for each, whether it has a signature, the key, and a count of inputs; for each
input its name, rank, sizes and data.
Results: for each step the fastest time and a count of outputs; for each output its name, type,
int32 sizes and data. Then peak memory in KiB, and the owner of each node up to the end.
"""

import io
import itertools
import struct
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

# By TfLiteType.
_DTYPES = {
    1: "float32", 2: "int32", 3: "uint8", 4: "int64", 5: "string", 6: "bool", 7: "int16",
    8: "complex64", 9: "int8", 10: "float16", 11: "float64", 12: "complex128", 13: "uint64",
    16: "uint32", 17: "uint16",
}  # fmt: skip

# Strings are arrays of bytes objects.
Tensors = dict[str, np.ndarray]


@dataclass(frozen=True)
class Call:
    signature: str | None
    inputs: Tensors


@dataclass(frozen=True)
class Results:
    outputs: list[Tensors]
    nanoseconds: list[int]
    peak_kib: int
    node_owners: list[str]  # "builtin" or a delegate's name, over all subgraphs


def encode_calls(calls: Sequence[Call]) -> bytes:
    parts = [_numbers(len(calls))]
    for call in calls:
        parts += [_numbers(call.signature is not None), _sized((call.signature or "").encode())]
        parts.append(_numbers(len(call.inputs)))
        for name, array in call.inputs.items():
            data = pack_strings(list(array.flat)) if array.dtype == object else array.tobytes()
            parts += [_sized(name.encode()), _numbers(array.ndim, *array.shape), _sized(data)]
    return b"".join(parts)


def decode_results(data: bytes, steps: int) -> Results:
    stream = io.BytesIO(data)

    def number() -> int:
        return int.from_bytes(stream.read(8), "little")

    def sized() -> bytes:
        return stream.read(number())

    def output() -> tuple[str, np.ndarray]:
        name, dtype = sized().decode(errors="replace"), _DTYPES.get(number())
        shape, content = np.frombuffer(sized(), "<i4").tolist(), sized()
        if dtype == "string":
            return name, np.array(unpack_strings(content), object).reshape(shape)
        # A resource or a variant has no value that can be compared.
        return name, np.frombuffer(content, dtype).reshape(shape) if dtype else np.empty(0)

    outputs, times = [], []
    for _ in range(steps):
        times.append(number())
        outputs.append(dict(output() for _ in range(number())))
    peak = number()
    owners = [owner.decode() for owner in iter(sized, b"")]
    return Results(outputs, times, peak, owners)


def pack_strings(strings: Sequence[bytes]) -> bytes:
    offsets = itertools.accumulate(map(len, strings), initial=4 * (len(strings) + 2))
    return struct.pack(f"<{len(strings) + 2}i", len(strings), *offsets) + b"".join(strings)


def unpack_strings(data: bytes) -> list[bytes]:
    if not data:
        return []
    offsets = struct.unpack_from(f"<{int.from_bytes(data[:4], 'little') + 1}i", data, 4)
    return [data[start:end] for start, end in itertools.pairwise(offsets)]


def _numbers(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}q", *values)


def _sized(content: bytes) -> bytes:
    return _numbers(len(content)) + content
