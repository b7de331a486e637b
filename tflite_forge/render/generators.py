"""Rules that generate C++ from upstream's schemas."""

from pathlib import PurePosixPath

from tflite_forge.plan.catalogue import FLATBUFFER_SOURCE, PROTO_SOURCE, split_file
from tflite_forge.plan.index import library_files
from tflite_forge.render.layout import OUTPUTS
from tflite_forge.render.package import Package


def generated_headers(package: Package, source: str) -> list[str]:
    if source == PROTO_SOURCE:
        return _protos(package)
    if source == FLATBUFFER_SOURCE:
        return _flatbuffers(package)
    return []


def _protos(package: Package) -> list[str]:
    stems = [file.removesuffix(".pb.cc") for file in library_files()["tensorflow_protos"]]
    headers = [f"{stem}.pb.h" for stem in stems]
    package.add_rule(
        "forge_generate",
        "protocol_buffers",
        command=[
            f"{package.use_tool('protoc')}/bin/protoc",
            f"--proto_path={package.use_source('tensorflow')}",
            f"--cpp_out=lite:{OUTPUTS}/{PROTO_SOURCE}",
            *(f"{split_file(stem)[1]}.proto" for stem in stems),
        ],
        outs=headers + [f"{stem}.pb.cc" for stem in stems],
    )
    return headers


def _flatbuffers(package: Package) -> list[str]:
    tensorflow = package.use_source("tensorflow")
    headers = library_files()["gpu_schemas"]
    for header in headers:
        schema = split_file(header)[1].replace("_generated.h", ".fbs")
        package.add_rule(
            "forge_generate",
            f"flatbuffers/{schema}",
            command=[
                f"{package.use_tool('flatc')}/bin/flatc",
                *(["--scoped-enums"] if "/delegates/gpu/" in schema else []),
                *("--cpp", "--keep-prefix", "--no-warnings", "-I", tensorflow),
                *("-o", f"{OUTPUTS}/{PurePosixPath(header).parent}", f"{tensorflow}/{schema}"),
            ],
            outs=[header],
        )
    return list(headers)
