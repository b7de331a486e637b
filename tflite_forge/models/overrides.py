"""--input-shape and --input-dtype."""

from collections.abc import Sequence

import msgspec

from tflite_forge.errors import InputError, did_you_mean
from tflite_forge.models.model import Model, Tensor

_DTYPES = [
    "bool", "complex64", "complex128", "float16", "float32", "float64", "int8", "int16", "int32",
    "int64", "string", "uint8", "uint16", "uint32", "uint64",
]  # fmt: skip


class InputOverrides(msgspec.Struct, frozen=True):
    """By an input's name in a signature, or by its tensor's name."""

    shapes: dict[str, tuple[int, ...]] = {}
    dtypes: dict[str, str] = {}

    def touch(self, model: Model) -> bool:
        return bool(_input_names(model) & (self.shapes.keys() | self.dtypes.keys()))

    def apply(self, model: Model) -> Model:
        changed = {}
        for inputs in model.entry_points().values():
            for alias, tensor in inputs.items():
                shape = self.shapes.get(alias, self.shapes.get(tensor.name))
                dtype = self.dtypes.get(alias, self.dtypes.get(tensor.name, tensor.dtype))
                shapes = (tensor.shape, tensor.shape_signature) if shape is None else (shape, shape)
                changed[tensor] = Tensor(tensor.name, dtype, *shapes)
        replace = msgspec.structs.replace
        entries = {signature.subgraph for signature in model.signatures} or {0}
        return replace(
            model,
            signatures=tuple(
                replace(each, inputs={alias: changed[t] for alias, t in each.inputs.items()})
                for each in model.signatures
            ),
            subgraphs=tuple(
                replace(each, inputs=tuple(changed.get(t, t) for t in each.inputs))
                if each.index in entries
                else each
                for each in model.subgraphs
            ),
        )


def parse_overrides(
    shapes: Sequence[str], dtypes: Sequence[str], models: Sequence[Model]
) -> InputOverrides:
    names = sorted({name for model in models for name in _input_names(model)})

    def split(flag: str, text: str) -> tuple[str, str]:
        name, equals, value = text.rpartition("=")
        if not equals:
            raise InputError(f"{flag} {text}: write it as NAME=VALUE.")
        if name not in names:
            raise InputError(f"{flag}: no input is named {name!r}. The inputs: {', '.join(names)}")
        return name, value.strip().lower()

    overrides = InputOverrides()
    for text in shapes:
        name, value = split("--input-shape", text)
        sizes = [size.strip() for size in value.split(",")] if value else []
        if not all(size.isdecimal() and len(size) < 10 for size in sizes):
            raise InputError(f"--input-shape {text}: write the sizes like 1,224,224,3.")
        overrides.shapes[name] = tuple(map(int, sizes))
    for text in dtypes:
        name, value = split("--input-dtype", text)
        if value not in _DTYPES:
            raise InputError(f"--input-dtype {text}: unknown type.{did_you_mean(value, _DTYPES)}")
        overrides.dtypes[name] = value
    return overrides


def _input_names(model: Model) -> set[str]:
    entries = model.entry_points().values()
    return {name for inputs in entries for alias, t in inputs.items() for name in (alias, t.name)}
