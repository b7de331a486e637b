"""The licences of what some built libraries link."""

import re
from collections.abc import Iterable

from tflite_forge.receipt import BuiltTarget
from tflite_forge.target import Component


def licence_sections(targets: Iterable[BuiltTarget], *components: Component) -> dict[str, bytes]:
    """By the name of the source."""
    return {
        section.split()[1].decode(): section
        for built in targets
        for component in components
        for text in built.files(component, "licence").values()
        for section in re.split(rb"(?m)^(?===== \S+ .* ====$)", text)
        if section
    }


def notices(targets: Iterable[BuiltTarget], *components: Component) -> bytes:
    return b"".join(text for _, text in sorted(licence_sections(targets, *components).items()))
