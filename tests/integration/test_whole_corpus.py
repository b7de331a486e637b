import msgspec
import numpy as np
import pytest
from support import corpus
from support.cli import assert_goldens_match, build, forge
from support.running import assert_match, assert_products_match, case_of, run, run_in_stock
from support.tools import fresh_venv, need, python_3_11

from tflite_forge.build import pipeline
from tflite_forge.config.matrix import load_matrix
from tflite_forge.config.request import make_request
from tflite_forge.fetch.tools import fetch_tool
from tflite_forge.plan.catalogue import libraries
from tflite_forge.render.workspace import private_workspace
from tflite_forge.verify.models.wire import Call

pytestmark = pytest.mark.full
EVERYTHING = corpus.available(corpus.WITH_GOLDEN)
WITHOUT_FUNCTIONS = [name for name in corpus.WITH_FLEX if name not in corpus.CALLING_FUNCTIONS]
# The Python bindings cannot return an empty tensor.
IN_STOCK = [name for name in WITHOUT_FUNCTIONS if name != "fft_1d"]
# These have FULLY_CONNECTED 12, which 2.14 itself refuses.
IN_2_14 = [name for name in IN_STOCK if name not in ("k3_lstm_drq", "k3_transformer_drq")]
FLEX = "linux-x86_64/lib/libtensorflowlite_flex.so"


@pytest.fixture(scope="module")
def together(tmp_path_factory):
    return build(tmp_path_factory.mktemp("together"), "linux-x86_64", EVERYTHING)


@pytest.fixture(scope="module")
def older_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tflite-runtime")
    return fresh_venv(folder, "tflite-runtime==2.14.0", "numpy<2", python=python_3_11()) / "python"


@pytest.fixture(scope="module")
def sanitized(tmp_path_factory):
    """Our own C++ is instrumented. The sanitizer's allocator and leak check cover the rest too."""
    out = tmp_path_factory.mktemp("sanitized")
    runtime = next(fetch_tool("test-sanitizers").rglob("libclang_rt.asan-x86_64.so"))
    # The delegate passes TFLite a longer struct than its header declares, on purpose.
    flags = ("-fsanitize=address,undefined", "-fno-sanitize=function", "-fno-sanitize-recover=all")
    header = next(fetch_tool("test-sanitizers").rglob("asan_interface.h"))
    flags += (f"-idirafter{header.parents[1]}",)
    config = out / "targets.yaml"
    config.write_text(f"version: 1\ntargets: {{linux-x86_64: {{linkopts: ['{runtime}']}}}}")
    with pytest.MonkeyPatch.context() as patch:
        for name in (
            "flex_delegate", "flex_kernels", "flex_support", "flex_on_x86_64",
            "core_hooks", "tflite_math_on_intel",
        ):  # fmt: skip
            instrumented = msgspec.structs.replace(libraries()[name], copts=flags)
            patch.setitem(libraries(), name, instrumented)
        request = make_request(load_matrix(config), platforms=["linux-x86_64"], models=EVERYTHING)
        pipeline.build(request, private_workspace("sanitized"), out, None)
    assert b"__asan_report_load8" in (out / FLEX).read_bytes()
    # The uninstrumented files do not keep libc++'s container annotations up to date.
    return out, {"LD_PRELOAD": str(runtime), "ASAN_OPTIONS": "detect_container_overflow=0"}


def test_all_together_on_linux(together):
    assert len(assert_goldens_match(together)) == len(EVERYTHING)
    forge("verify-symbols", "--out", together)


@pytest.mark.parametrize("processor", [None, "Haswell", "Opteron_G1"])
@pytest.mark.parametrize("threads", [1, 3])
def test_products_of_any_size_with_each_vector_width(together, processor, threads):
    need("qemu-x86_64")
    options = {"processor": processor, "threads": threads}
    assert_products_match(together, "matmul_any_size", most_rows=60, **options)
    assert_products_match(together, "dense_any_size", most_rows=1, **options)


@pytest.mark.parametrize("name", corpus.WITH_GOLDEN)
def test_on_a_processor_with_only_sse2(together, name):
    need("qemu-x86_64")
    assert_match(case_of(name), run(together, name, processor="Opteron_G1").outputs)


def test_all_together_under_bionic(tmp_path):
    assert len(assert_goldens_match(build(tmp_path, "android", EVERYTHING))) == len(EVERYTHING)
    forge("package-aar", "--out", tmp_path)


@pytest.mark.parametrize("target", ["windows-x86_64", "macos-arm64"])
def test_all_together_on_other_systems(tmp_path, target):
    """The index is made on Linux, and these need other files. Unoptimised, to save time."""
    config = tmp_path / "targets.yaml"
    config.write_text(
        f"version: 1\ncore: {{xnnpack: false}}\ntargets: {{{target}: {{copts: -O0}}}}"
    )
    build(tmp_path, target, EVERYTHING, "--config", config)
    forge("verify-symbols", "--out", tmp_path)
    if target == "windows-x86_64":
        need("wine")
        assert len(assert_goldens_match(tmp_path)) == len(EVERYTHING)


@pytest.mark.parametrize("name", corpus.WITH_GOLDEN)
def test_alone_on_linux(tmp_path, name):
    assert_goldens_match(build(tmp_path, "linux-x86_64", [corpus.model(name)]))


@pytest.mark.parametrize("name", ["litert_composite", "mediapipe_selfie"])
def test_a_model_without_a_golden_agrees_with_litert(tmp_path, name):
    from ai_edge_litert.interpreter import Interpreter

    out = build(tmp_path, "linux-x86_64", [corpus.model(name)])
    stock, random = Interpreter(str(corpus.model(name))), np.random.default_rng(0)
    stock.allocate_tensors()
    inputs = {}
    for each in stock.get_input_details():
        inputs[each["name"]] = random.random(each["shape"]).astype(each["dtype"])
        stock.set_tensor(each["index"], inputs[each["name"]])
    stock.invoke()
    (ours,) = run(out, name, [Call(None, inputs)]).outputs
    for each in stock.get_output_details():
        expected = stock.get_tensor(each["index"])
        assert expected.any()
        np.testing.assert_allclose(ours[each["name"]], expected, rtol=1e-4, atol=0)


@pytest.mark.parametrize("name", IN_STOCK)
def test_in_stock_litert(together, tmp_path, name):
    assert_match(case_of(name), run_in_stock(tmp_path, together / FLEX, name))


@pytest.mark.parametrize("name", IN_2_14)
def test_in_an_older_runtime(together, older_python, tmp_path, name):
    outputs = run_in_stock(
        tmp_path, together / FLEX, name, python=older_python, module="tflite_runtime"
    )
    assert_match(case_of(name), outputs)


@pytest.mark.parametrize("name", corpus.WITH_FLEX)
def test_under_the_sanitizers(sanitized, name):
    out, environment = sanitized
    assert_match(case_of(name), run(out, name, threads=2, environment=environment).outputs)


def test_products_under_the_sanitizers(sanitized):
    out, environment = sanitized
    for name, rows in [("matmul_any_size", 60), ("dense_any_size", 1)]:
        assert_products_match(out, name, most_rows=rows, threads=2, environment=environment)


def test_a_core_with_every_builtin(tmp_path):
    (tmp_path / "targets.yaml").write_text("version: 1")
    build(tmp_path, "linux-x86_64", [], "--config", tmp_path / "targets.yaml")
    builtin_only = [name for name in corpus.WITH_GOLDEN if name not in corpus.WITH_FLEX]
    assert_goldens_match(tmp_path, *(f"--model={path}" for path in corpus.available(builtin_only)))
    forge("verify-symbols", "--out", tmp_path)
