"""Rules that link a shared library or a program."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from tflite_forge import templating
from tflite_forge.render.layout import OUTPUTS, PACKAGE
from tflite_forge.render.package import Package
from tflite_forge.target import Target


def add_exports(package: Package, target: Target, name: str, patterns: Sequence[str]) -> str:
    text = templating.render(f"bazel/exports.{target.format}.j2", patterns=patterns)
    extension = "def" if target.format == "pe" else target.format
    return package.add_file(f"exports/{name}.{extension}", text)


def add_link(
    package: Package,
    target: Target,
    name: str,
    out: str,
    objects: Mapping[str, bool],
    *,
    exports: str | None = None,
    import_library: str | None = None,
    linkopts: Sequence[str] = (),
    inputs: Sequence[str] = (),
) -> str:
    """A library if it has `exports`. `objects` says which are linked even if nothing needs them."""
    outs = [out, f"{out}.map"]
    flags = [f"-Wl,{'-map' if target.format == 'macho' else '-Map'},{OUTPUTS}/{outs[1]}"]
    if exports:
        file_name, listing = PurePosixPath(out).name, f"{PACKAGE}/{exports}"
        flags.append(
            {
                "elf": f"-Wl,-soname,{file_name},--version-script,{listing}",
                "macho": f"-Wl,-install_name,@rpath/{file_name},-exported_symbols_list,{listing}",
                "pe": f"-Wl,{listing}",
            }[target.format]
        )
    if import_library:
        outs.append(str(PurePosixPath(out).with_name(import_library)))
        flags.append(f"-Wl,--out-implib,{OUTPUTS}/{outs[-1]}")
    return package.add_rule(
        "forge_link",
        f"{target.name}/{name}",
        outs=outs,
        script="native/windows/link.sh" if target.format == "pe" else None,
        is_library=bool(exports),
        toolchain=f"{target.name}/toolchain",
        objects=[label for label, always in objects.items() if always],
        objects_if_needed=[label for label, always in objects.items() if not always],
        linkopts=[*flags, *linkopts],
        inputs=[*filter(None, [exports]), *inputs],
    )
