"""Gathers the files that go into dist/<target>/."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tflite_forge.archives import zip_bytes
from tflite_forge.artifacts import JAVA_SOURCE, artifacts, interfaces
from tflite_forge.fetch.pins import source_pins
from tflite_forge.fetch.sources import source_path
from tflite_forge.locations import NATIVE
from tflite_forge.plan.units import Plan
from tflite_forge.receipt import FileKind
from tflite_forge.render.libraries import CLASSES, library_label
from tflite_forge.render.patches import patched_contents
from tflite_forge.target import Component


@dataclass(frozen=True)
class Content:
    path: str
    kind: FileKind
    component: Component
    data: bytes


def gather(plan: Plan, outputs: Path) -> Iterator[Content]:
    for component in plan.units:
        library = outputs / library_label(plan.target, component)
        yield Content(f"lib/{library.name}", "library", component, library.read_bytes())
        if stub := plan.target.import_library_name(component):
            data = library.with_name(stub).read_bytes()
            yield Content(f"lib/{stub}", "import-library", component, data)
        link_map = gzip.compress(Path(f"{library}.map").read_bytes(), compresslevel=3, mtime=0)
        yield Content(f"maps/{component}.map.gz", "map", component, link_map)
        for name, data in _headers(plan, component).items():
            yield Content(f"include/{name}", "header", component, data)
        yield Content(f"licenses/{component}.txt", "licence", component, _notices(plan, component))
    if plan.target.jni:
        yield from _jars(plan, outputs / CLASSES)


def _headers(plan: Plan, component: Component) -> dict[str, bytes]:
    by_tag = interfaces()[component].headers
    pending = [name for tag in ("always", *sorted(plan.tags)) for name in by_tag.get(tag, ())]
    patched = patched_contents("tensorflow")
    headers = {}
    while pending:
        if (name := pending.pop()) not in headers:
            is_ours = name.startswith("tflite_forge/")
            path = (NATIVE / "include" if is_ours else source_path("tensorflow")) / name
            headers[name] = patched.get(name) or path.read_bytes()
            pending += re.findall(r'(?m)^#include "(\S+)"', headers[name].decode())
    return dict(sorted(headers.items()))


def _notices(plan: Plan, component: Component) -> bytes:
    sections = []
    for name in plan.sources[component]:
        pin = source_pins()[name]
        sections.append(f"==== {name} {pin.version} ({pin.licence}) ====\n\n".encode())
        sections += [(source_path(name) / path).read_bytes() + b"\n" for path in pin.notices]
        sections.append(pin.notice_text.encode())
    return b"".join(sections)


def _jars(plan: Plan, classes: Path) -> Iterator[Content]:
    compiled = {path.relative_to(classes).as_posix(): path for path in classes.rglob("*.class")}
    for name, artifact in artifacts().items():
        if artifact.component in plan.units:
            sources = artifact.java_sources
            own = {
                entry: path.read_bytes()
                for entry, path in compiled.items()
                if re.split(r"[$.]", entry)[0] in sources
            }
            texts = {
                f"{class_name}.java": (source_path(JAVA_SOURCE) / path).read_bytes()
                for class_name, path in sources.items()
            }
            yield Content(f"java/{name}.jar", "jar", artifact.component, zip_bytes(own))
            yield Content(
                f"java/{name}-sources.jar", "sources", artifact.component, zip_bytes(texts)
            )
