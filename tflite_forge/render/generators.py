"""Rules that generate C++ from upstream's schemas."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from tflite_forge.plan.catalogue import (
    FLATBUFFER_SOURCE,
    PROTO_SOURCE,
    XLA_FOLDER,
    libraries,
    split_file,
)
from tflite_forge.plan.index import library_files
from tflite_forge.render.layout import OUTPUTS
from tflite_forge.render.package import Package

# As in upstream's BUILD files.
_FLATC_FLAGS = {"/delegates/gpu/": "--scoped-enums", "/delegates/xnnpack/": "--gen-object-api"}


def generated_headers(package: Package, library: str) -> list[str]:
    source = libraries()[library].source
    if source == PROTO_SOURCE:
        return _protos(package, library_files()[library])
    if source == FLATBUFFER_SOURCE:
        return _flatbuffers(package, library_files()[library])
    return []


def _protos(package: Package, files: Sequence[str]) -> list[str]:
    tensorflow = package.use_source("tensorflow")
    stems = [file.removesuffix(".pb.cc") for file in files]
    headers = [f"{stem}.pb.h" for stem in stems]
    package.add_rule(
        "forge_generate",
        "protocol_buffers",
        command=[
            f"{package.use_tool('protoc')}/bin/protoc",
            f"--proto_path={tensorflow}",
            f"--proto_path={tensorflow}/{XLA_FOLDER}",
            f"--cpp_out=lite:{OUTPUTS}/{PROTO_SOURCE}",
            *(f"{split_file(stem)[1]}.proto" for stem in stems),
        ],
        outs=headers + [f"{stem}.pb.cc" for stem in stems],
    )
    return headers


def _flatbuffers(package: Package, headers: Sequence[str]) -> list[str]:
    tensorflow = package.use_source("tensorflow")
    for header in headers:
        schema = split_file(header)[1].replace("_generated.h", ".fbs")
        package.add_rule(
            "forge_generate",
            f"flatbuffers/{schema}",
            command=[
                f"{package.use_tool('flatc')}/bin/flatc",
                *(flag for folder, flag in _FLATC_FLAGS.items() if folder in schema),
                *("--cpp", "--keep-prefix", "--no-warnings", "-I", tensorflow),
                *("-o", f"{OUTPUTS}/{PurePosixPath(header).parent}", f"{tensorflow}/{schema}"),
            ],
            outs=[header],
        )
    return list(headers)
