"""A CycloneDX 1.6 bill of materials: each library, and the sources that went into it."""

from collections.abc import Sequence

import msgspec

from tflite_forge import __version__
from tflite_forge.config.matrix import Packaging
from tflite_forge.fetch.pins import source_pins
from tflite_forge.package.licences import licence_sections
from tflite_forge.receipt import BuiltTarget

_ROOT = "release"


def make_sbom(targets: Sequence[BuiltTarget], packaging: Packaging) -> bytes:
    components, made_of = [], {}
    for built in targets:
        for file in (each for each in built.receipt.files if each.kind == "library"):
            name = f"{built.receipt.target.name}/{file.path}"
            components.append(_component(name, packaging.version, file.sha256))
            made_of[name] = sorted(licence_sections([built], file.component))
    sources = sorted({name for names in made_of.values() for name in names})
    for name in sources:
        pin = source_pins()[name]
        facts = {
            "purl": f"pkg:generic/{name}@{pin.version}",
            "licenses": [{"expression": pin.licence}],
        }
        components.append(_component(name, pin.version, pin.sha256) | facts)
    graph = {_ROOT: list(made_of), **made_of, **{name: [] for name in sources}}
    tool = {"type": "application", "name": "tflite-forge", "version": __version__}
    whole = {"type": "library", "bom-ref": _ROOT, "name": "tensorflow-lite"}
    document = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": {
            "tools": {"components": [tool]},
            "component": whole | {"group": packaging.group, "version": packaging.version},
        },
        "components": components,
        "dependencies": [{"ref": name, "dependsOn": needs} for name, needs in graph.items()],
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def _component(name: str, version: str, sha256: str) -> dict[str, object]:
    return {
        "type": "library",
        "bom-ref": name,
        "name": name,
        "version": version,
        "hashes": [{"alg": "SHA-256", "content": sha256}],
    }
