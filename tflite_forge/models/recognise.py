"""Says what a file is when it is not what was asked for."""

_SAVE_AS_TFLITE = "Convert it with tf.lite.TFLiteConverter."
_BY_PREFIX = {
    b"version https://git-lfs": "a Git LFS pointer. Run `git lfs pull` to get the real file.",
    b"<": "an HTML or XML page, probably from a failed download. Download the file again.",
    b"\x89HDF": f"a Keras HDF5 model. {_SAVE_AS_TFLITE}",
    b"\x08\x01\x12": f"a SavedModel. {_SAVE_AS_TFLITE}",
    b"\x1f\x8b": "compressed with gzip. Unpack it first.",
    b"PK\x03\x04": "a zip archive, such as a .keras or .task file. Convert or unpack it first.",
}


def describe_stray_file(start: bytes) -> str | None:
    """Completes "It is ...", given the first bytes of a file."""
    if not start:
        return "empty. Download or make it again."
    start = start.removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((what for prefix, what in _BY_PREFIX.items() if start.startswith(prefix)), None)
