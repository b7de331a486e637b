"""The JNI sources and classes of the AARs, built for this machine and run in its JVM."""

import json

import numpy as np
import pytest
from support import corpus
from support.running import assert_match, case_of, run
from support.tools import JAVA_SOURCES, class_path, jdk, software_gpu

from tflite_forge.verify.models.wire import Call

APIS = ["tensorflow-lite-api", "tensorflow-lite-gpu-api"]
CPU = ["tensorflow-lite", "tensorflow-lite-select-tf-ops"]


@pytest.fixture
def java(linux_java_gpu_out, tmp_path):
    target = linux_java_gpu_out / "linux-x86_64"

    def java(program, *arguments, compiled_with=APIS, run_with=CPU, check=True):
        jars = [target / f"java/{name}.jar" for name in compiled_with]
        jdk("javac", *class_path(*jars), "-d", tmp_path, JAVA_SOURCES / f"{program}.java")
        jars += [target / f"java/{name}.jar" for name in run_with]
        options = [f"-Djava.library.path={target / 'lib'}", *class_path(tmp_path, *jars)]
        return jdk(
            "java",
            *options,
            program,
            *arguments,
            env=software_gpu() if "gpu" in arguments else {},
            check=check,
        )

    return java


@pytest.fixture
def expected(linux_java_gpu_out):
    ones = Call("serving_default", {"x": np.ones((1, 8), np.float32)})
    return run(linux_java_gpu_out, "dynamic_batch_erf", [ones]).outputs[0]["y"][0]


def test_a_flex_model_runs_with_no_delegate_named(java, expected):
    result = java("App", corpus.model("dynamic_batch_erf"))
    assert json.loads(result.stdout) == pytest.approx(expected)
    assert "XNNPACK" in result.stderr


def test_weights_and_flex_options_may_follow_the_flatbuffer(java, linux_java_gpu_out):
    name = "outside_flex_options"
    assert_match(case_of(name), run(linux_java_gpu_out, name).outputs)
    ones = Call("serving_default", {"x": np.ones((2, 6), np.float32)})
    from_c = run(linux_java_gpu_out, name, [ones]).outputs[0]["y"].ravel()
    assert json.loads(java("App", corpus.model(name)).stdout) == pytest.approx(from_c)


def test_training_through_run_signature(java):
    result = java("Train", corpus.model("training_dense"), compiled_with=APIS + CPU)
    losses = [float(line) for line in result.stdout.split()]
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] < 0.9 * losses[0]


def test_the_factory_finds_the_gpu_implementation(java, expected):
    result = java(
        "App", corpus.model("dynamic_batch_erf"), "gpu", run_with=[*CPU, "tensorflow-lite-gpu"]
    )
    assert json.loads(result.stdout) == pytest.approx(expected, abs=1e-3)
    assert "Initialized OpenGL-based API" in result.stderr


def test_the_factory_says_when_the_implementation_is_absent(java):
    error = java("App", corpus.model("dynamic_batch_erf"), "gpu", check=False).stderr
    assert "IllegalStateException: Error creating GPU delegate" in error
    assert "ClassNotFoundException: org.tensorflow.lite.gpu.GpuDelegate" in error
