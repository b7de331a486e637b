"""Makes AARs."""

import re
from collections.abc import Sequence
from zipfile import ZIP_STORED

import msgspec

from tflite_forge import templating
from tflite_forge.archives import zip_bytes
from tflite_forge.artifacts import artifacts
from tflite_forge.config.matrix import Packaging
from tflite_forge.package.android_set import AndroidSet
from tflite_forge.package.licences import licence_sections, notices
from tflite_forge.target import Component
from tflite_forge.verify.symbols.unpacking import unzip

_METADATA = "META-INF/com/android/build/gradle/aar-metadata.properties"
_FIRST_SDK_WITH_NATIVE_LIBRARY_TAG = 31
_NDK_MAJOR = 28  # prefab wants one; with no shared C++ runtime, any can link to us


def make_aar(name: str, parts: Sequence[str], built: AndroidSet, packaging: Packaging) -> bytes:
    """One AAR that holds the artifacts in `parts`."""
    members = [artifacts()[part] for part in parts]
    optional = [library for member in members for library in member.optional_libraries]
    classes: dict[str, bytes] = {}
    for part, member in zip(parts, members, strict=True):
        classes |= unzip(built.files(member.component, "jar")[f"{part}.jar"])
    texts = {
        "AndroidManifest.xml": templating.render(
            "android/AndroidManifest.xml.j2",
            namespace=min((member.namespace for member in members), key=len),
            api=built.api,
            optional_libraries=optional,
        ),
        "R.txt": "",
        "proguard.txt": templating.render(
            "android/proguard.txt.j2", keep=[each for member in members for each in member.keep]
        ),
        _METADATA: templating.render(
            "android/aar-metadata.properties.j2",
            min_compile_sdk=_FIRST_SDK_WITH_NATIVE_LIBRARY_TAG if optional else 1,
        ),
    }
    entries = {path: text.encode() for path, text in texts.items()}
    # The AAR then compresses the classes together, which takes less room than each alone.
    entries["classes.jar"] = zip_bytes(classes, ZIP_STORED)
    for member in members:
        entries |= _notices(built, member.component, everything=member.native)
        if member.native:
            entries |= _native(built, member.component)
        if member.prefab and packaging.prefab:
            entries |= _prefab(name, built, member.component, packaging.version)
    return zip_bytes(entries)


def _notices(built: AndroidSet, component: Component, *, everything: bool) -> dict[str, bytes]:
    if everything:
        return {f"LICENSES/{component}.txt": notices(list(built.by_abi.values()), component)}
    return {"LICENSE": licence_sections([built.first], component)["tensorflow"]}


def _native(built: AndroidSet, component: Component) -> dict[str, bytes]:
    libraries = {abi: target.library(component) for abi, target in built.by_abi.items()}
    return {f"jni/{abi}/{path.name}": path.read_bytes() for abi, path in libraries.items()} | {
        f"headers/{path}": text for path, text in built.files(component, "header").items()
    }


def _prefab(name: str, built: AndroidSet, component: Component, version: str) -> dict[str, bytes]:
    library_name = built.first.library(component).stem
    module = f"prefab/modules/{library_name.removeprefix('lib')}"
    numeric = ".".join(re.findall(r"\d+", version.partition("-")[0])[:4])
    package = {"schema_version": 2, "name": name, "version": numeric, "dependencies": []}
    entries = {
        "prefab/prefab.json": msgspec.json.encode(package),
        f"{module}/module.json": msgspec.json.encode(
            {"library_name": library_name, "export_libraries": []}
        ),
    }
    entries |= {
        f"{module}/include/{p}": text for p, text in built.files(component, "header").items()
    }
    for abi, target in built.by_abi.items():
        facts = {"abi": abi, "api": target.receipt.target.api, "ndk": _NDK_MAJOR, "stl": "none"}
        folder = f"{module}/libs/android.{abi}"
        entries[f"{folder}/abi.json"] = msgspec.json.encode(facts | {"static": False})
        entries[f"{folder}/{library_name}.so"] = target.library(component).read_bytes()
    return entries
