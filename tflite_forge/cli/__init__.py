"""The commands. They parse flags and print, and import each stage only when it runs."""

from invoke.collection import Collection

from tflite_forge import __version__
from tflite_forge.cli import (
    building,
    checking,
    housekeeping,
    inspecting,
    packaging,
    releasing,
    sizing,
    starting,
)
from tflite_forge.cli.command import StrictProgram

ns = Collection(
    starting.init,
    starting.targets,
    inspecting.inspect,
    building.build,
    building.render,
    checking.verify_symbols,
    checking.verify_models,
    sizing.size,
    packaging.package_aar,
    packaging.package,
    releasing.release,
    releasing.publish,
    housekeeping.fetch,
    housekeeping.doctor,
    housekeeping.clean,
    housekeeping.lint,
    housekeeping.test,
)
program = StrictProgram(
    namespace=ns, version=__version__, name="tflite-forge", binary="tflite-forge"
)
