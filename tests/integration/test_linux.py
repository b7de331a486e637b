import ctypes
import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tflite
from support import corpus
from support.cli import assert_goldens_match, forge, forge_json
from support.model_builder import Node, Quantization, write_model
from support.running import assert_match, assert_products_match, case_of, run, run_in_stock

from tflite_forge.errors import ForgeError
from tflite_forge.verify.models.wire import Call

XNNPACK, FLEX = "TfLiteXNNPackDelegate", "TfLiteFlexDelegate"


@pytest.fixture
def flex(linux_out):
    return linux_out / "linux-x86_64/lib/libtensorflowlite_flex.so"


def test_the_models_match_their_goldens(linux_out):
    assert len(assert_goldens_match(linux_out)) >= 11


def test_the_symbols_verify(linux_out):
    assert len(forge_json("verify-symbols", "--out", linux_out)["checked"]) == 2


def test_the_receipt_says_which_model_needs_each_op(linux_out):
    receipt = json.loads((linux_out / "linux-x86_64/receipt.json").read_text())
    (pooling,) = (op for op in receipt["ops"]["flex"] if op["name"] == "MaxPool3D")
    assert pooling["needed_by"] == [
        str(corpus.model(n)) for n in ("pool_3d_uneven", "video_conv3d")
    ]
    assert receipt["versions"]["tensorflow"] == "2.22.0"


@pytest.mark.parametrize("name", ["transformer_erf", "lstm_dynamic", "dataset_pipeline"])
def test_an_explicit_delegate_and_more_threads_change_nothing(linux_out, name):
    assert_match(case_of(name), run(linux_out, name, attach=["flex"], threads=3).outputs)


def test_xnnpack_takes_the_ops_around_flex_even_after_a_resize(linux_out):
    assert run(linux_out, "dynamic_batch_erf").node_owners == [XNNPACK, FLEX, XNNPACK]


def test_xnnpack_takes_a_model_with_no_float_tensor(linux_out):
    assert XNNPACK in run(linux_out, "cnn_int8").node_owners


def test_xnnpack_takes_a_model_that_reshapes_by_its_batch_size(linux_out):
    assert XNNPACK in run(linux_out, "cnn_any_batch").node_owners


def test_a_batch_that_a_model_refuses_is_an_error_when_it_runs(linux_out):
    odd = Call("serving_default", {"x": np.zeros((3, 4), np.float32)})
    with pytest.raises(
        ForgeError, match=r"(?s)failed to reshape.*failed to prepare.*Invoke failed"
    ):
        run(linux_out, "batch_of_pairs", [odd])


@pytest.mark.parametrize("threads", [1, 3])
def test_a_matrix_of_any_size_times_a_vector(linux_out, threads):
    assert_products_match(linux_out, "dense_any_size", most_rows=1, threads=threads)


@pytest.mark.parametrize(
    ("details", "said"),
    [
        ({"quantization": Quantization()}, "No kernel reads the blockwise quantization"),
        ({"external_buffer": 1}, "weights of tensor 0 are in another file"),
    ],
)
def test_weights_that_build_would_refuse_fail_to_load(linux_out, tmp_path, details, said):
    node = Node(builtin=tflite.BuiltinOperator.TANH, dtype=tflite.TensorType.INT8, **details)
    model = write_model(tmp_path / "model.tflite", node)
    failure = forge("verify-models", "--out", linux_out, "--model", model, exits=1).stdout
    assert said in failure and "crashed" not in failure


def test_an_empty_tensor_passes_through(linux_out):
    empty = Call("serving_default", {"x": np.zeros((0, 8), np.float32)})
    assert run(linux_out, "dynamic_batch_erf", [empty]).outputs[0]["y"].shape == (0, 4)


def test_a_failing_kernel_gives_an_error_not_a_crash(linux_out):
    restore = next(step for step in case_of("training_dense").steps if step.signature == "restore")
    with pytest.raises(ForgeError, match=r"(?s)Restore: .*weights\.ckpt.*Invoke failed") as error:
        run(linux_out, "training_dense", [restore.call()])
    assert "crashed" not in str(error.value)


@pytest.mark.parametrize(
    ("name", "signature"), [("lstm_dynamic", "serving_default"), ("training_dense", "train")]
)
def test_memory_stays_flat(linux_out, name, signature):
    call = next(step for step in case_of(name).steps if step.signature == signature).call()
    few, many = (run(linux_out, name, [call], repeats=count).peak_kib for count in (100, 10_000))
    assert many - few < 512


@pytest.mark.parametrize(
    "name", ["transformer_erf", "flex_only_in_while", "lstm_dynamic", "training_dense"]
)
def test_flex_runs_in_stock_litert(flex, tmp_path, name):
    assert_match(case_of(name), run_in_stock(tmp_path, flex, name))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("linalg_kalman", "no kernel for Cholesky T=float"),
        ("same_op_three_floats", "no kernel for Erf T=double"),
        ("dataset_pipeline", "this TFLite runtime cannot run them"),
    ],
)
def test_a_model_that_flex_cannot_run_gets_the_cause_and_the_command(flex, tmp_path, name, said):
    message = run_in_stock(tmp_path, flex, name)
    assert said in message
    assert "build --flex-ops-from" in message


def test_interpreters_on_two_threads_share_nothing(flex):
    from ai_edge_litert.interpreter import Interpreter, load_delegate

    delegate = load_delegate(str(flex))
    case = case_of("lstm_dynamic")

    def work(_):
        interpreter = Interpreter(
            str(corpus.model("lstm_dynamic")), experimental_delegates=[delegate]
        )
        signature = interpreter.get_signature_runner()
        for _ in range(200):
            assert_match(case, [signature(**step.call().inputs) for step in case.steps])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))


def test_deleting_no_delegate_is_allowed(flex):
    library = ctypes.CDLL(flex)
    library.TfLiteFlexDelegateDelete.restype = None
    assert library.TfLiteFlexDelegateDelete(None) is None


def test_a_wrong_golden_fails(linux_out, tmp_path):
    folder = shutil.copytree(corpus.model("transformer_erf").parent, tmp_path / "model")
    case = json.loads((folder / "case.json").read_text())
    next(iter(case["steps"][0]["outputs"].values()))["values"][0] += 0.01
    (folder / "case.json").write_text(json.dumps(case))
    assert "1 of " in forge("verify-models", "--out", linux_out, "--model", folder, exits=1).stdout


def test_without_a_case_every_signature_runs_on_generated_inputs(linux_out, tmp_path):
    model = shutil.copy(corpus.model("training_dense"), tmp_path)
    (result,) = forge_json("verify-models", "--out", linux_out, "--model", model)["results"]
    assert result["status"] == "passed"
    assert "4 signature(s) ran on generated inputs" in result["detail"]


def test_an_input_shape_can_be_chosen(linux_out):
    flags = ["verify-models", "--out", linux_out, "--model", corpus.model("dynamic_batch_erf")]
    assert "generated inputs" in forge(*flags, "--input-shape", "x=7,8").stdout
    forge(*flags, "--input-shape", "x=7,3", exits=1)
