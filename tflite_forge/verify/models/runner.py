"""Builds the runner for a target, in a folder that is also the root for qemu."""

import shutil
from pathlib import Path

from tflite_forge.build import bazel
from tflite_forge.build.jobs import job_count
from tflite_forge.fetch import cache
from tflite_forge.fetch.sources import fetch_source
from tflite_forge.files import fingerprint_of, staged
from tflite_forge.locations import NATIVE
from tflite_forge.plan.planner import tags_of, whole_libraries
from tflite_forge.render.android_sysroot import sysroot_lists
from tflite_forge.render.linking import add_exports, add_link
from tflite_forge.render.objects import add_objects
from tflite_forge.render.package import Package
from tflite_forge.render.systems import ARMV7_GLIBC
from tflite_forge.render.toolchain import add_toolchain
from tflite_forge.render.workspace import private_workspace, write_package
from tflite_forge.target import Target

BIONIC_FOLDER = "libunwindstack/tests/files/offline/shared_lib_in_apk_arm64"


def runner_for(built: Target) -> Path:
    target = Target(name=f"runner-{built.os}", os=built.os, arch=built.arch, api=21)
    package, outputs = _package(target)
    paths = [*NATIVE.glob("runner/**/*.*"), *NATIVE.glob("windows/**/*.h")]
    sources = [path.read_bytes() for path in sorted(paths)]
    key = fingerprint_of([list(package.rules.values()), package.files, sources])
    root = cache.area("runtimes") / f"{target.name}-{key}"
    workspace = private_workspace("runner")
    with workspace.lock():
        if not root.is_dir():
            write_package(workspace, package, jobs=job_count(None))
            try:
                bazel.build(workspace, list(outputs.values()))
            finally:
                bazel.shut_down(workspace)
            files = {name: workspace.outputs / label for name, label in outputs.items()}
            with staged(root) as partial:
                for name, path in (files | _system_files(target)).items():
                    (partial / name).parent.mkdir(parents=True, exist_ok=True)
                    Path(shutil.copyfile(path, partial / name)).chmod(0o755)
    return root / next(iter(outputs))


def _is_bionic_in_qemu(target: Target) -> bool:
    return (target.os, target.arch) == ("android", "aarch64")


def _system_files(target: Target) -> dict[str, Path]:
    if _is_bionic_in_qemu(target):
        bionic = fetch_source("android-runtime") / BIONIC_FOLDER
        return {
            "system/bin/linker64": bionic / "linker64",
            "system/lib64/libc.so": bionic / "libc.so",
        }
    if target.arch == "armv7":
        glibc = fetch_source("glibc-armv7")
        return {f"lib/{name}": glibc / path for name, path in ARMV7_GLIBC.items()}
    return {}


def _package(target: Target) -> tuple[Package, dict[str, str]]:
    """Also returns each output's label, by its place in the root folder, the runner first."""
    package = Package()
    package.use_source("tensorflow")
    add_toolchain(package, target, None)
    tags = tags_of(target)
    helpers = [
        unit
        for unit in whole_libraries("runtime", tags)
        if unit.library.startswith("compiler_builtins")
    ]

    def link(component: str, file: str, exports: str | None = None, *linkopts: str) -> str:
        objects = add_objects(package, target, [*whole_libraries(component, tags), *helpers])
        name, out = f"link/{component}", f"{target.name}/{file}"
        add_link(package, target, name, out, objects, exports=exports, linkopts=linkopts)
        return out

    program = "runner.exe" if target.os == "windows" else "runner"
    outputs = {program: link("runner", program)}
    if _is_bionic_in_qemu(target):
        package.use_source("musl")
        imports = sysroot_lists().imports
        stand_ins = {
            "libdl.so": "native/runner/android/libdl.map",
            "liblog.so": add_exports(package, target, "liblog", imports["log"]),
            "libm.so": add_exports(package, target, "libm", imports["m"]),
        }
        for name, exports in stand_ins.items():
            # libdl's imports come from the loader, which has no stub.
            outputs[f"system/lib64/{name}"] = link(name, name, exports, "-Wl,-z,undefs")
    return package, outputs
