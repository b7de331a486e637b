"""Reads what upstream registers: TensorFlow's ops and kernels, and TFLite's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tflite_forge.plan.catalogue import libraries

_TYPE_SPELLINGS = {
    "tstring": "string",
    "resourcehandle": "resource",
    "int": "int32",
    "complex<float>": "complex64",
    "complex<double>": "complex128",
}
_ALLOWLIST = "tensorflow/compiler/mlir/lite/delegates/flex/allowlisted_flex_ops.cc"
# Custom ops that TFLite ships but leaves out of its default resolver.
_OPTIONAL_CUSTOM_OPS = [
    "experimental/genai/genai_ops.cc",
    "kernels/gradient/gradient_ops.cc",
    "kernels/parse_example/parse_example.cc",
    "kernels/perception/perception_ops.cc",
]
_ADDED_OP = re.compile(
    r'Add(Builtin|Custom)\((?:BuiltinOperator_|")([\w.]+)"?,[\w:]*?(Register\w+)\(\)(.*?)\);'
)


@dataclass(frozen=True)
class Registration:
    op: str
    device: str
    class_name: str
    types: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class TfLiteRegistration:
    name: str
    is_builtin: bool
    function: str
    min_version: int
    max_version: int


def defined_ops(compiled: bytes) -> list[str]:
    return [name.decode() for name in re.findall(rb"forge:op\n(\w+)\n", compiled)]


def registered_kernels(compiled: bytes) -> Iterator[Registration]:
    """See the markers in native/config/ops_to_register.h."""
    for fields in re.findall(rb"forge:kernel\n(.+)\n(.+)\n(.+)\n", compiled):
        op, builder, class_name = (field.decode() for field in fields)
        builder = builder.replace(" ", "")
        # A labelled kernel runs only when a node asks for it by name.
        if ".Label(" in builder:
            continue
        device = re.search(r"\.Device\(\W*(?:\w+::)*(?:DEVICE_)?(\w+)", builder)
        assert device, builder
        constraints = re.findall(r'TypeConstraint<(.+?)>\("(\w+)"\)', builder)
        types: dict[str, tuple[str, ...]] = {
            attribute: (_data_type(spelling),) for spelling, attribute in constraints
        }
        for attribute, listed in re.findall(r'TypeConstraint\("(\w+)",([^)]*)\)', builder):
            types[attribute] = tuple(re.findall(r"DT_\w+", listed))
        assert len(types) == builder.count("TypeConstraint") and all(types.values()), builder
        yield Registration(op, device[1], class_name, types)


def _data_type(spelling: str) -> str:
    name = re.sub(r"\w*::", "", spelling).lower().removesuffix("_t")
    return f"DT_{_TYPE_SPELLINGS.get(name, name).upper()}"


def allowlisted_ops(tensorflow: Path) -> tuple[set[str], set[str]]:
    """The Flex ops that the converter accepts: TensorFlow's own, and TensorFlow Text's."""
    text = (tensorflow / _ALLOWLIST).read_text()
    own, _, others = text.partition("GetTFTextFlexAllowlist")
    return set(re.findall(r'"(\w+)",', own)), set(re.findall(r'"(\w+)",', others))


def tflite_registrations(tensorflow: Path) -> Iterator[TfLiteRegistration]:
    for file in ["core/kernels/register.cc", *_OPTIONAL_CUSTOM_OPS]:
        text = (tensorflow / "tensorflow/lite" / file).read_text()
        text = re.sub(r"/\*.*?\*/|//.*|\s", "", text)
        for kind, name, function, rest in _ADDED_OP.findall(text):
            versions = [int(number) for number in re.findall(r"\d+", rest)] or [1]
            yield TfLiteRegistration(
                name=name,
                is_builtin=kind == "Builtin",
                function=f"tflite::ops::{kind.lower()}::{function}",
                min_version=versions[0],
                max_version=versions[-1],
            )
    for library in libraries().values():
        for name, (function, version) in library.custom_ops.items():
            yield TfLiteRegistration(name, False, function, version, version)
