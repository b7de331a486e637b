"""Compiles every indexed file, unoptimised and with all its kernels."""

from dataclasses import dataclass
from pathlib import Path

from tflite_forge.build import bazel
from tflite_forge.build.jobs import job_count
from tflite_forge.fetch.pins import source_pins
from tflite_forge.plan.catalogue import libraries, with_used
from tflite_forge.plan.index import library_files
from tflite_forge.plan.units import Unit
from tflite_forge.render.objects import add_objects, object_name
from tflite_forge.render.package import Package
from tflite_forge.render.toolchain import add_toolchain
from tflite_forge.render.workspace import private_workspace, write_package
from tflite_forge.target import Target

TARGET = Target(name="index", os="linux", arch="x86_64", copts=("-O0", "-MD", "-DFORGE_INDEX"))


@dataclass(frozen=True)
class Compiled:
    file: str
    library: str
    object: Path

    @property
    def depfile(self) -> Path:
        return self.object.with_suffix(".d")


def compile_everything() -> list[Compiled]:
    package = Package()
    add_toolchain(package, TARGET, None)
    units = []
    for name, library in libraries().items():
        if library.in_index:
            selected = ("*",) if library.registers else None
            units += [Unit(file=f, library=name, selected=selected) for f in library_files()[name]]
            for used in with_used(name):
                if used.source in source_pins():
                    package.use_source(used.source)
    objects = add_objects(package, TARGET, units)
    package.add_rule("filegroup", "index", srcs=list(objects))
    workspace = private_workspace("index")
    with workspace.lock():
        write_package(workspace, package, jobs=job_count(None))
        bazel.build(workspace, ["index"], "--keep_going")
    names = (object_name(TARGET, unit.library, unit.file) for unit in units)
    return [
        Compiled(unit.file, unit.library, workspace.outputs / f"{name}.o")
        for unit, name in zip(units, names, strict=True)
    ]
