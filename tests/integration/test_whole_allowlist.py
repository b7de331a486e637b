"""Every op that we can build, unoptimised: the same compiles that the index is made from."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import corpus
from support.cli import assert_goldens_match, forge

from scripts.indexing import survey
from tflite_forge.opset import FlexOp
from tflite_forge.plan import flex
from tflite_forge.plan.index import index
from tflite_forge.plan.planner import tags_of, units_for
from tflite_forge.render.objects import object_name
from tflite_forge.render.package import Package
from tflite_forge.render.toolchain import add_toolchain
from tflite_forge.render.workspace import private_workspace

pytestmark = pytest.mark.full
TARGET = survey.TARGET


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("all")
    row = f"{{os: {TARGET.os}, arch: {TARGET.arch}, copts: [{', '.join(TARGET.copts)}]}}"
    (folder / "targets.yaml").write_text(
        f"version: 1\nflex: all\ntargets: {{{TARGET.name}: {row}}}"
    )
    forge("build", "--platform", TARGET.name, "--component", "flex", cwd=folder)
    yield folder
    forge("clean", cwd=folder)


def test_flex_all_runs_models_that_it_was_not_told_of(project):
    forge("verify-symbols", cwd=project)
    models = corpus.available(["linalg_kalman", "odd_shapes", "ragged_pooling", "text_unicode"])
    assert_goldens_match(project / "dist", *(f"--model={path}" for path in models))


def test_the_files_of_each_op_link_by_themselves(project):
    workspace = private_workspace(str(project))
    toolchain = add_toolchain(Package(), TARGET, None)
    by_files = {frozenset(flex.selections([FlexOp(name=op)])): op for op in index().tensorflow_ops}
    assert len(by_files) > 200

    def link_errors(files):
        units = units_for("flex", tags_of(TARGET), dict.fromkeys(files, frozenset()))
        objects = {True: [], False: []}
        for unit in units:
            name = object_name(TARGET, unit.library, unit.file)
            objects[unit.always_link].append(workspace.outputs / f"{name}.o")
        command = [toolchain.compiler, "-shared", "-o", os.devnull, *objects[True]]
        command += ["-Wl,--start-lib", *objects[False], "-Wl,--end-lib", *toolchain.linkopts]
        command += ["-Wl,--icf=none,-O0,--threads=1"]
        linked = subprocess.run(
            command, cwd=workspace.execution_root, capture_output=True, text=True
        )
        return f"{by_files[files]}: {linked.stderr[:400]}" if linked.returncode else None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        assert list(filter(None, pool.map(link_errors, by_files))) == []
