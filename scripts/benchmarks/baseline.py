"""Replays upstream's selective recipe: python -m scripts.benchmarks.baseline MODEL FOLDER

It compiles upstream's portable framework, op and kernel lists and its delegate for linux-x86_64
with our compiler at -O2, under one shared ops_to_register.h, and force-links them. Each shortcut
favours upstream: there is no host build of TensorFlow, no C++ runtime, and a file that does not
compile with our pinned dependencies is left out. It takes about an hour, and resumes from FOLDER.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from scripts.indexing.file_lists import filegroup
from tflite_forge.fetch.pins import source_pins
from tflite_forge.fetch.sources import fetch_source
from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.files import fingerprint_of
from tflite_forge.models.reader import read_model
from tflite_forge.plan.catalogue import libraries, split_file, with_used
from tflite_forge.plan.flex import kernels_for
from tflite_forge.plan.index import library_files
from tflite_forge.render.package import Package
from tflite_forge.render.toolchain import add_toolchain
from tflite_forge.render.workspace import private_workspace, write_package
from tflite_forge.target import Target
from tflite_forge.templating import c_string

SELECTIVE_GROUPS = (
    "//tensorflow/core:portable_op_registrations_and_gradients",
    "//tensorflow/core/kernels:portable_core_ops",
    "//tensorflow/core/kernels:portable_extended_ops",
)
DELEGATE = ("buffer_map", "buffer_map_util", "delegate", "delegate_data", "delegate_symbol",
            "kernel", "tflite_subgraph_execute", "util")  # fmt: skip
DEFINES = ("IS_MOBILE_PLATFORM", "SUPPORT_SELECTIVE_REGISTRATION", "TF_LEAN_BINARY",
           "EIGEN_MAX_ALIGN_BYTES=64", "EIGEN_AVOID_STL_ARRAY", "EIGEN_MPL2_ONLY")  # fmt: skip
PROTO_FOLDERS = ("core/example", "core/framework", "core/lib/core", "core/protobuf", "core/util",
                 "core/util/quantization", "tsl/protobuf")  # fmt: skip
NOT_PORTABLE = re.compile(r"autotuning|master|worker|replay|_test|(?<!data)_service")
SELECTION = """#pragma once
#include <initializer_list>
#include <string_view>
constexpr bool IsAmong(std::string_view name, std::initializer_list<std::string_view> names) {
  for (std::string_view each : names) if (each == name) return true;
  return false;
}
#define SHOULD_REGISTER_OP(op) IsAmong(op, {%s})
#define SHOULD_REGISTER_OP_KERNEL(kernel) IsAmong(kernel, {%s})
#define SHOULD_REGISTER_OP_GRADIENT false
"""


@dataclass(frozen=True)
class Job:
    source: Path
    flags: list[str]
    group: str  # selective, framework, or dependency; only the last is linked on demand


def include_flags(name: str) -> list[str]:
    folders = [(libraries()[name].source, each) for each in libraries()[name].private_includes]
    folders += [(used.source, each) for used in with_used(name) for each in used.includes]
    ours = Path("generated/native")
    return [
        f"-I{(fetch_source(source) if source in source_pins() else ours) / folder}"
        for source, folder in folders
        if (source, folder) != ("native", "config") and source != "protos"
    ] + [f"-D{d}" for used in with_used(name) if used.source != "native" for d in used.defines]


def jobs_for(model: Path, folder: Path) -> list[Job]:
    tensorflow, protobuf = fetch_source("tensorflow"), fetch_source("protobuf") / "src"
    ops = read_model(model).ops().flex
    names = ({op.name for op in ops}, {k.class_name for op in ops for k in kernels_for(op)})
    selection = SELECTION % tuple(", ".join(map(c_string, sorted(each))) for each in names)
    (folder / "ops_to_register.h").write_text(selection)
    options = folder / "tensorflow/core/framework/registration/options.h"
    options.parent.mkdir(parents=True, exist_ok=True)
    options.write_text("#define TF_OPTION_REGISTRATION_V2() 0\n")

    protos = [
        path.relative_to(tensorflow)
        for each in PROTO_FOLDERS
        for path in (tensorflow / "tensorflow" / each).glob("*.proto")
        if not NOT_PORTABLE.search(path.name)
    ]
    protoc = fetch_tool("protoc") / "bin/protoc"
    subprocess.run(
        [protoc, f"-I{tensorflow}", f"-I{protobuf}", f"--cpp_out={folder}", *protos], check=True
    )

    common = [f"-I{folder}", *include_flags("tensorflow"), *include_flags("flatbuffers")]
    common += [f"-D{define}" for define in DEFINES]
    selective = {path for label in SELECTIVE_GROUPS for path in filegroup(tensorflow, label)}
    framework = {*filegroup(tensorflow, "//tensorflow/core:mobile_srcs")} - selective
    framework |= {f"tensorflow/lite/delegates/flex/{name}.cc" for name in DELEGATE}
    framework.add("tensorflow/lite/delegates/utils/simple_delegate.cc")
    jobs = [Job(tensorflow / path, common, "framework") for path in sorted(framework)]
    jobs += [Job(folder / path.with_suffix(".pb.cc"), common, "framework") for path in protos]
    jobs += [
        Job(tensorflow / path, [*common, "-DSELECTIVE_REGISTRATION"], "selective")
        for path in sorted(selective)
    ]
    jobs += [
        Job(path, [f"-I{protobuf}"], "dependency")
        for pattern in ("*.cc", "io/*.cc", "stubs/*.cc")
        for path in (protobuf / "google/protobuf").glob(pattern)
        if "test" not in path.name
    ]
    for name in ("abseil", "nsync", "double_conversion", "farmhash", "re2", "re2_tables"):
        flags = [*include_flags(name), *libraries()[name].copts, "-xc++"]
        for source, path in map(split_file, library_files()[name]):
            jobs.append(Job(fetch_source(source) / path, flags, "dependency"))
    return [job for job in jobs if job.source.suffix in (".c", ".cc")]


def main(model: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    package, workspace = Package(), private_workspace("baseline")
    toolchain = add_toolchain(package, Target(name="baseline", os="linux", arch="x86_64"), None)
    write_package(workspace, package, jobs=1)

    def cpu_seconds(*arguments: str | Path) -> float:
        child = subprocess.Popen(
            [toolchain.compiler, *arguments], cwd=workspace.root, stderr=subprocess.DEVNULL
        )
        usage = os.wait4(child.pid, 0)[2]
        return usage.ru_utime + usage.ru_stime

    def compiled(job: Job) -> tuple[Path, float]:
        out = folder / f"{job.source.stem}-{fingerprint_of(str(job.source))}.o"
        record = out.with_suffix(".seconds")
        if not record.exists():
            flags = [*toolchain.cxxopts, *toolchain.copts, "-frtti", "-O2", *job.flags]
            record.write_text(str(cpu_seconds(*flags, "-c", job.source, "-o", out)))
        return out, float(record.read_text())

    jobs = jobs_for(model, folder)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        done = [
            (job.group, *result) for job, result in zip(jobs, pool.map(compiled, jobs), strict=True)
        ]
    forced = [out for group, out, _ in done if out.exists() and group != "dependency"]
    on_demand = [out for group, out, _ in done if out.exists() and group == "dependency"]
    library, exports = folder / "flex.so", folder / "exports.map"
    exports.write_text("{ global: *AcquireFlexDelegate*; local: *; };")
    linking = cpu_seconds(
        "-shared",
        f"-o{library}",
        *forced,
        "-Wl,--start-lib",
        *on_demand,
        "-Wl,--end-lib",
        *toolchain.linkopts,
        f"-Wl,-z,undefs,-z,muldefs,--version-script,{exports}",
    )
    again = sum(seconds for group, _, seconds in done if group == "selective")
    print(f"{len(forced) + len(on_demand)} of {len(jobs)} files compiled.")
    print(f"Cold: {sum(seconds for *_, seconds in done) + linking:.0f} CPU-s.")
    print(f"Another model: {again + linking:.0f} CPU-s.")
    print(f"Library: {library.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).absolute())
