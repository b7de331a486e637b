"""Builds the runner, and for Android a root folder for qemu with the real loader and libc."""

import platform
import shutil
from dataclasses import dataclass
from pathlib import Path

from tflite_forge import templating
from tflite_forge.build import bazel
from tflite_forge.build.jobs import job_count
from tflite_forge.fetch import cache
from tflite_forge.fetch.sources import fetch_source
from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.files import fingerprint_of, staged
from tflite_forge.locations import NATIVE
from tflite_forge.plan.planner import tags_of, whole_libraries
from tflite_forge.render import layout
from tflite_forge.render.android_sysroot import sysroot_lists
from tflite_forge.render.objects import add_objects
from tflite_forge.render.package import Package
from tflite_forge.render.toolchain import add_toolchain
from tflite_forge.render.workspace import private_workspace, write_package
from tflite_forge.target import Target

BIONIC_FOLDER = "libunwindstack/tests/files/offline/shared_lib_in_apk_arm64"
_STAND_INS = ("libdl.so", "liblog.so", "libm.so")


@dataclass(frozen=True)
class Runtime:
    command: list[str | Path]
    description: str


def why_not_runnable(target: Target) -> str | None:
    if platform.system() != "Linux":
        return "models run only on a Linux host"
    if target.arch != "aarch64" and (target.os, target.arch) != ("linux", platform.machine()):
        return f"there is no {target.os} runtime for {target.arch} that can run on this host"
    return None


def runtime_for(target: Target) -> Runtime:
    root = _runner_root(Target(name=f"runner-{target.os}", os=target.os, arch=target.arch, api=21))
    if target.os == "linux" and target.arch == platform.machine():
        return Runtime([root / "runner"], "natively")
    qemu = fetch_tool("qemu-aarch64")
    command: list[str | Path] = [qemu / "bin/qemu-execve-aarch64", "-L"]
    if target.os == "android":
        return Runtime(
            [*command, root, root / "runner"], "in qemu with Android 10's loader and libc"
        )
    glibc = fetch_tool("glibc-aarch64") / "aarch64-conda-linux-gnu/sysroot"
    return Runtime([*command, glibc, root / "runner"], "in qemu")


def _runner_root(target: Target) -> Path:
    package, outputs = _runner_package(target)
    sources = [path.read_bytes() for path in sorted(NATIVE.glob("runner/**/*.*"))]
    rules = list(package.rules.values())
    root = (
        cache.area("runtimes") / f"{target.name}-{fingerprint_of([rules, package.files, sources])}"
    )
    workspace = private_workspace("runner")
    with workspace.lock():
        if not root.is_dir():
            write_package(workspace, package, jobs=job_count(None))
            try:
                bazel.build(workspace, list(outputs.values()))
            finally:
                bazel.shut_down(workspace)
            files = {name: workspace.outputs / label for name, label in outputs.items()}
            if target.os == "android":
                bionic = fetch_source("android-runtime") / BIONIC_FOLDER
                files["system/bin/linker64"] = bionic / "linker64"
                files["system/lib64/libc.so"] = bionic / "libc.so"
            with staged(root) as partial:
                for name, path in files.items():
                    (partial / name).parent.mkdir(parents=True, exist_ok=True)
                    Path(shutil.copyfile(path, partial / name)).chmod(0o755)
    return root


def _runner_package(target: Target) -> tuple[Package, dict[str, str]]:
    """Also returns each output's label, by its place in the root folder."""
    package = Package()
    package.use_source("tensorflow")
    add_toolchain(package, target, None)
    tags = tags_of(target)

    def link(name: str, exports: str | None, *linkopts: str) -> str:
        helpers = (
            unit for unit in whole_libraries("runtime", tags) if unit.library == "compiler_builtins"
        )
        objects = add_objects(package, target, [*whole_libraries(name, tags), *helpers])
        package.add_rule(
            "forge_link",
            f"{target.name}/link/{name}",
            out=f"{target.name}/{name}",
            toolchain=f"{target.name}/toolchain",
            objects=[label for label, always in objects.items() if always],
            objects_if_needed=[label for label, always in objects.items() if not always],
            exports=exports,
            linkopts=linkopts,
        )
        return f"{target.name}/{name}"

    if target.os == "linux":
        glibc = f"{layout.tool_folder(f'glibc-{target.arch}')}/{target.arch}-conda-linux-gnu"
        startup = (
            f"{layout.PACKAGE}/{glibc}/sysroot/usr/lib64/{o}.o" for o in ("Scrt1", "crti", "crtn")
        )
        return package, {"runner": link("runner", None, *startup)}

    package.use_source("musl")
    outputs = {"runner": link("runner", None)}
    exported = {
        "liblog.so": sysroot_lists().imports["log"],
        "libm.so": sysroot_lists().imports["m"],
    }
    for name in _STAND_INS:
        exports = "native/runner/android/libdl.map"
        if name in exported:
            text = templating.render("bazel/exports.j2", patterns=exported[name])
            exports = package.add_file(f"exports/{name}.map", text)
        # libdl's imports come from the loader, which has no stub.
        outputs[f"system/lib64/{name}"] = link(name, exports, "-Wl,-z,undefs")
    return package, outputs
