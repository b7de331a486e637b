import msgspec
import pytest
from support import corpus
from support.cli import build, forge, forge_json, repeated
from support.running import assert_match, case_of, run
from support.toolchain import llvm
from support.tools import software_gpu, software_opencl

from tflite_forge.verify.models.case import Tolerance

GPU = "TfLiteGpuDelegateV2"
# The GPU computes in float32 here, in another order than the CPU.
TOLERANCE = Tolerance(rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("name", ["cnn_float", "mediapipe_face_short", "dynamic_batch_erf"])
@pytest.mark.parametrize(
    "gpu", [software_gpu, pytest.param(software_opencl, marks=pytest.mark.full)]
)
def test_models_run_on_a_software_gpu(linux_java_gpu_out, name, gpu):
    # Only the first step, because the OpenGL backend takes no batch above 1.
    case = msgspec.structs.replace(
        case_of(name), tolerance=TOLERANCE, steps=case_of(name).steps[:1]
    )
    calls = [case.steps[0].call()]
    results = run(linux_java_gpu_out, name, calls, attach=["gpu"], environment=gpu())
    assert_match(case, results.outputs)
    assert GPU in results.node_owners
    assert ("TfLiteFlexDelegate" in results.node_owners) == (name == "dynamic_batch_erf")


def test_it_links_without_the_java_bindings(tmp_path):
    flags = repeated("--component", ["core", "flex", "gpu"])
    out = build(tmp_path, "linux-x86_64", [corpus.model("dynamic_batch_erf")], *flags)
    assert not forge_json("verify-symbols", "--out", out)["findings"]


def test_the_symbols_verify_and_opencl_is_not_linked(linux_java_gpu_out, android_gpu_out):
    for out in (linux_java_gpu_out, android_gpu_out):
        assert not forge_json("verify-symbols", "--out", out)["findings"]
        (library,) = out.glob("*/lib/*gpu*.so")
        needed = llvm("llvm-readelf", "--needed-libs", library).stdout
        assert "libEGL" in needed and "OpenCL" not in needed


def test_the_gpu_aar_without_its_api_fails(android_gpu_out):
    paths = [android_gpu_out / f"aar/tensorflow-lite-{name}.aar" for name in ("gpu", "api")]
    said = forge("verify-symbols", "--path", paths[0], "--path", paths[1], exits=1).stdout
    assert "GpuDelegateFactory$Options, from tensorflow-lite-gpu-api" in said
