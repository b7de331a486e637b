"""Says what a file is when it is not what was asked for."""

from pathlib import Path

BUNDLE_SUFFIXES = (".litertlm", ".task")
TASK_WITHOUT_OPS = (
    "a MediaPipe LLM bundle that holds weights and no ops. Only MediaPipe's LLM engine runs it, "
    "and that loads no library of ours. Pass a .tflite export of the model."
)
_TASK = (
    "a MediaPipe Tasks bundle, which is a zip archive of models. Unpack it with "
    "`python -m zipfile -e FILE FOLDER` and pass the models, which may lack the .tflite ending. "
    "MediaPipe has its own runtime, so our libraries serve only an app that runs them itself."
)
_SAVE_AS_TFLITE = "Convert it with tf.lite.TFLiteConverter."
_ZIP = b"PK\x03\x04"
_BY_PREFIX = {
    b"version https://git-lfs": "a Git LFS pointer. Run `git lfs pull` to get the real file.",
    b"<": "an HTML or XML page, probably from a failed download. Download the file again.",
    b"\x89HDF": f"a Keras HDF5 model. {_SAVE_AS_TFLITE}",
    b"\x08\x01\x12": f"a SavedModel. {_SAVE_AS_TFLITE}",
    b"\x1f\x8b": "compressed with gzip. Unpack it first.",
    _ZIP: "a zip archive, such as a .keras or .task file. Convert or unpack it first.",
    b"LITERTLM": (
        "a LiteRT-LM bundle of models and a tokenizer. Unpack it with `litert-lm-peek "
        "--litertlm_file FILE --dump_files_dir FOLDER`, from the litert-lm-builder package, and "
        "pass that folder. LiteRT-LM has its own runtime, so our libraries serve only an app "
        "that runs the models itself."
    ),
}


def describe_stray_file(start: bytes) -> str | None:
    """Completes "It is ...", given the first bytes of a file."""
    if not start:
        return "empty. Download or make it again."
    start = start.removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((what for prefix, what in _BY_PREFIX.items() if start.startswith(prefix)), None)


def describe_stray_model(path: Path, start: bytes) -> str:
    """The same, for a file that was given as a model."""
    is_task = path.suffix.lower() == ".task"
    # MediaPipe puts zeros before the archive, to align the models inside it.
    is_padded_zip = start.startswith(b"\0") and start.lstrip(b"\0").startswith(_ZIP)
    if is_padded_zip or (is_task and _ZIP in start):
        return _TASK
    return describe_stray_file(start) or "missing the TFL3 mark. Pass a .tflite file."
