"""Real builds, shared by the tests. Bazel's disk cache makes them quick after the first run."""

import shutil

import pytest
from support import corpus
from support.cli import build, forge, repeated

MODELS = [
    "batch_of_pairs",
    "cnn_any_batch",
    "cnn_float",
    "cnn_int8",
    "cnn_kept_dims",
    "dataset_pipeline",
    "dense_any_size",
    "detection_combined_nms",
    "dynamic_batch_erf",
    "flex_only_in_while",
    "lstm_dynamic",
    "mediapipe_face_short",
    "pool_3d_uneven",
    "same_op_two_dtypes",
    "tf_softplus_flex",
    "tf_string_input_flex",
    "training_dense",
    "transformer_erf",
    "two_lists_swapped",
    "video_conv3d",
]


@pytest.fixture(scope="session")
def linux_out(tmp_path_factory):
    return build(tmp_path_factory.mktemp("linux"), "linux-x86_64", corpus.available(MODELS))


@pytest.fixture(scope="session")
def android_out(tmp_path_factory):
    return build(tmp_path_factory.mktemp("android"), "android", corpus.available(MODELS))


@pytest.fixture(scope="session")
def linux_java_gpu_out(tmp_path_factory):
    out = tmp_path_factory.mktemp("java")
    (out / "targets.yaml").write_text("version: 1\ntargets: {linux-x86_64: {jni: true}}")
    flags = ["--config", out / "targets.yaml", *repeated("--component", ["core", "flex", "gpu"])]
    return build(out, "linux-x86_64", corpus.available(MODELS), *flags)


@pytest.fixture(scope="session")
def android_gpu_out(tmp_path_factory):
    """Packaged too."""
    flags = repeated("--component", ["core", "flex", "gpu"])
    out = build(tmp_path_factory.mktemp("gpu"), "android", corpus.available(MODELS), *flags)
    forge("package-aar", "--out", out, "--merged")
    return out


@pytest.fixture
def android_copy(android_out, tmp_path):
    return shutil.copytree(android_out, tmp_path / "dist")


@pytest.fixture
def project(tmp_path):
    """A folder outside the checkout, which gets a Bazel workspace of its own."""
    folder = tmp_path / "my appé"
    folder.mkdir()
    yield folder
    forge("clean", cwd=folder)
