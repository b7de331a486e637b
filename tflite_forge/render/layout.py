"""Where each file lies in the generated package."""

from functools import cache

from tflite_forge.fetch.pins import source_folder_name, source_pins
from tflite_forge.fetch.tools import tool_folder_name
from tflite_forge.plan.catalogue import FLATBUFFER_SOURCE, JDK_SOURCE, PROTO_SOURCE, split_file
from tflite_forge.render.patches import patched_paths

PACKAGE = "generated"
# forge.bzl puts Bazel's output folder for the package in place of this.
OUTPUTS = "%{outputs}"
COMPILED_SUFFIXES = (".c", ".cc", ".cpp")


def source_folder(source: str) -> str:
    if source == JDK_SOURCE:
        return f"{tool_folder('bazel')}/lib/jvm"
    return f"src/{source_folder_name(source)}" if source in source_pins() else source


def tool_folder(tool: str) -> str:
    return f"tools/{tool_folder_name(tool)}"


def is_header(path: str) -> bool:
    return not path.endswith(COMPILED_SUFFIXES)


def label_of(file: str) -> str:
    source, path = split_file(file)
    if path in patched_paths(source):
        return f"patched/{file}"
    return f"{source_folder(source)}/{path}"


@cache
def search_path(source: str, folder: str) -> tuple[str, ...]:
    """The folders, as the compiler sees them, that make up one folder of a source."""
    if source in (PROTO_SOURCE, FLATBUFFER_SOURCE):
        roots = [f"{OUTPUTS}/{source}"]
    else:
        roots = (
            [f"{PACKAGE}/patched/{source}"] if any(map(is_header, patched_paths(source))) else []
        )
        roots.append(f"{PACKAGE}/{source_folder(source)}")
    return tuple(root if folder == "." else f"{root}/{folder}" for root in roots)
