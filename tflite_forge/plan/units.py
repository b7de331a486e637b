"""The result of planning: what to compile and link for one target."""

from pathlib import Path

import msgspec

from tflite_forge.plan.index import TfLiteOp
from tflite_forge.target import Component, Target


class Unit(msgspec.Struct, frozen=True, kw_only=True):
    """One source file to compile."""

    file: str
    library: str
    always_link: bool = False
    selected: tuple[str, ...] | None = None  # see native/config/ops_to_register.h
    unused_ops: tuple[str, ...] = ()  # of its library's optional_ops
    unused_types: tuple[str, ...] = ()  # of those that its optional_microkernels name
    kept_types: tuple[str, ...] = ()  # for a typed file, as TFLite spells them; empty means all


class UserKernel(msgspec.Struct, frozen=True, kw_only=True):
    """A custom op that the user's own sources implement."""

    name: str
    component: Component
    sources: tuple[Path, ...]
    function: str | None

    @property
    def is_c(self) -> bool:
        return all(path.suffix in (".c", ".h") for path in self.sources)


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    target: Target
    units: dict[Component, tuple[Unit, ...]]
    sources: dict[Component, tuple[str, ...]]  # the pinned sources that each component reads
    tags: frozenset[str]
    builtin_ops: dict[str, TfLiteOp] = {}
    custom_ops: dict[str, TfLiteOp] = {}
    user_kernels: tuple[UserKernel, ...] = ()

    @property
    def has_xnnpack(self) -> bool:
        return "xnnpack" in self.tags and "core" in self.units
