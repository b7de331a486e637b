"""A core library in the cache, for running a Flex library that was built alone."""

from pathlib import Path

from tflite_forge.build.pipeline import build
from tflite_forge.config.matrix import CoreOptions, Matrix
from tflite_forge.config.request import Request
from tflite_forge.fetch import cache
from tflite_forge.files import fingerprint_of
from tflite_forge.models.model import Model
from tflite_forge.render.workspace import private_workspace
from tflite_forge.target import Target


def stand_in_core(target: Target, model: Model) -> Path:
    plain = Target(name=target.name, os=target.os, arch=target.arch, api=target.api)
    request = Request(
        matrix=Matrix.model_construct(version=1, core=CoreOptions(xnnpack=False, nnapi=False)),
        targets=(plain,),
        components=("core",),
        models=(model,),
        ops=model.ops(),
        all_builtins=False,
    )
    out = cache.area("runtimes") / f"core-{fingerprint_of(str(model.path))}"
    (built,) = build(request, private_workspace("stand-in core"), out, None)
    return built.library("core")
