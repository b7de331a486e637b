"""Writes a package into a Bazel workspace."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tflite_forge import templating
from tflite_forge.fetch import cache
from tflite_forge.fetch.sources import fetch_sources
from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.files import OUR_MARK, claim, fingerprint_of, write_if_changed
from tflite_forge.locations import IS_CHECKOUT, RESOURCES
from tflite_forge.render import layout
from tflite_forge.render.package import Package
from tflite_forge.render.patches import patched_contents

_OWN_OPTIONS = "tflite-forge.bazelrc"
_ROOT_FILES = {
    "WORKSPACE.bazel": b'workspace(name = "tflite_forge")\n',
    ".bazelrc": b"try-import %workspace%/generated/bazelrc\n",
}


@dataclass(frozen=True)
class Workspace:
    root: Path
    state: Path  # in the cache: Bazel's outputs and the log

    @property
    def package(self) -> Path:
        return self.root / layout.PACKAGE

    @property
    def execution_root(self) -> Path:
        return self.state / "bazel/execroot/tflite_forge"

    @property
    def outputs(self) -> Path:
        return self.execution_root / "bazel-out/forge-fastbuild/bin" / layout.PACKAGE

    def lock(self) -> FileLock:
        return cache.lock_for(self.state)


@dataclass(frozen=True)
class Remote:
    cache: str | None = None
    executor: str | None = None


def private_workspace(key: str) -> Workspace:
    state = cache.area("workspaces") / fingerprint_of(key)
    return Workspace(state / "root", state)


def current_workspace() -> Workspace:
    """The checkout, when run from its root and Bazel can work there. Otherwise in the cache."""
    here = Path.cwd().resolve()
    private = private_workspace(str(here))
    if not (IS_CHECKOUT and here == RESOURCES and str(here).isascii()):
        return private
    # Bazel's state belongs to one root.
    is_writable = os.access(here, os.W_OK)
    return Workspace(here, private.state) if is_writable else private_workspace(f"read-only {here}")


def fetch_inputs(package: Package) -> None:
    for tool in sorted(package.tools | {"bazel"}):
        fetch_tool(tool)
    fetch_sources(package.sources)


def write_package(
    workspace: Workspace, package: Package, *, jobs: int, remote: Remote | None = None
) -> None:
    remote = remote or Remote()
    fetch_inputs(package)
    files = {
        "BUILD.bazel": templating.render(
            "bazel/BUILD.j2",
            rules=package.rules.values(),
            fixed=[f"{name}/**" for name in package.links if remote.executor and name != "native"],
        ).encode(),
        "forge.bzl": templating.render(
            "bazel/forge.bzl.j2",
            # Without /proc, each workspace has its own precompiled headers, and so its own objects.
            working_folder="/proc/self/cwd"
            if sys.platform == "linux"
            else str(workspace.execution_root),
        ).encode(),
        "bazelrc": templating.render(
            "bazel/bazelrc.j2",
            output_base=workspace.state / "bazel",
            disk_cache=cache.area("objects"),
            jobs=jobs,
            remote=remote,
            own_options=Path.cwd() / _OWN_OPTIONS,
        ).encode(),
        **package.files,
    }
    for source in package.sources:
        files |= {f"patched/{source}/{p}": text for p, text in patched_contents(source).items()}

    workspace.state.mkdir(parents=True, exist_ok=True)
    claim(workspace.package, "holds files that tflite-forge did not write. Move it away.")
    if workspace.root != RESOURCES:
        for name, content in _ROOT_FILES.items():
            write_if_changed(workspace.root / name, content)
    _remove_stale(workspace.package, files.keys() | {OUR_MARK}, package.links)
    for name, content in files.items():
        write_if_changed(workspace.package / name, content)
    for name, destination in package.links.items():
        link = workspace.package / name
        if not link.is_symlink():
            link.parent.mkdir(exist_ok=True)
            link.symlink_to(destination)


def remove_package(workspace: Workspace) -> bool:
    is_ours = (workspace.package / OUR_MARK).exists()
    if is_ours:
        shutil.rmtree(workspace.package)
    return is_ours


def _remove_stale(folder: Path, files: set[str], links: dict[str, Path]) -> None:
    """A patched header left from an older patch would still hide the original."""
    for parent, folders, names in os.walk(folder):
        for path in (Path(parent, name) for name in folders + names):
            name = path.relative_to(folder).as_posix()
            if path.is_symlink():
                if path.readlink() != links.get(name):
                    path.unlink()
            elif path.is_file() and name not in files:
                path.unlink()
