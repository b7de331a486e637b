"""The generated Bazel package, held in memory until it is written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tflite_forge.config.kit import Kit
from tflite_forge.fetch.sources import source_path
from tflite_forge.fetch.tools import tool_path
from tflite_forge.locations import NATIVE
from tflite_forge.render import layout

Attribute = str | bool | Sequence[str] | None


@dataclass(frozen=True)
class Rule:
    kind: str
    name: str
    attributes: dict[str, Attribute]


@dataclass
class Package:
    rules: dict[str, Rule] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    links: dict[str, Path] = field(default_factory=lambda: {"native": NATIVE})
    sources: set[str] = field(default_factory=set)
    tools: set[str] = field(default_factory=set)

    def add_rule(self, kind: str, name: str, **attributes: Attribute) -> str:
        self.rules[name] = Rule(kind, name, attributes)
        return name

    def add_file(self, name: str, text: str) -> str:
        self.files[name] = text.encode()
        return name

    def use_source(self, source: str) -> str:
        """Returns the source's folder as commands see it."""
        self.sources.add(source)
        self.links[layout.source_folder(source)] = source_path(source)
        return f"{layout.PACKAGE}/{layout.source_folder(source)}"

    def use_tool(self, tool: str) -> str:
        """Returns the tool's prefix as commands see it."""
        self.tools.add(tool)
        self.links[layout.tool_folder(tool)] = tool_path(tool)
        return f"{layout.PACKAGE}/{layout.tool_folder(tool)}"

    def use_kit(self, kit: Kit) -> str:
        folder = f"tools/{kit.name.lower()}-{kit.version}"
        self.links[folder] = kit.path
        return f"{layout.PACKAGE}/{folder}"
