"""What ships with each component, from data/artifacts.yaml and data/interfaces.yaml."""

from functools import cache

import msgspec

from tflite_forge import bundled_data
from tflite_forge.target import Component

JAVA_SOURCE = "tensorflow-java"  # the pin that has the Java files


class Artifact(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    description: str
    component: Component
    namespace: str
    native: bool = False
    prefab: bool = False
    litert_name: str | None = None
    depends: tuple[str, ...] = ()
    classes: dict[str, tuple[str, ...]]
    keep: tuple[str, ...] = ()
    optional_libraries: tuple[str, ...] = ()

    @property
    def java_sources(self) -> dict[str, str]:
        """Each class's name, with slashes, and its source file in TensorFlow."""
        return {
            name: f"{root}/{name}.java" for root, names in self.classes.items() for name in names
        }


class Interface(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    headers: dict[str, tuple[str, ...]]
    exports: tuple[str, ...]


@cache
def artifacts() -> dict[str, Artifact]:
    return bundled_data.load("artifacts.yaml", dict[str, Artifact])


@cache
def interfaces() -> dict[Component, Interface]:
    return bundled_data.load("interfaces.yaml", dict[Component, Interface])
