"""Where our own files are, in a checkout and in an installed wheel."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
IS_CHECKOUT = not (PACKAGE / "bundled").is_dir()
RESOURCES = PACKAGE.parent if IS_CHECKOUT else PACKAGE / "bundled"
NATIVE = RESOURCES / "native"
TEMPLATES = RESOURCES / "templates"
DEFAULT_MATRIX = RESOURCES / "targets.yaml"


def cache_root() -> Path:
    """The per-user folder for tools, sources and compiled objects."""
    chosen = os.environ.get("TFLITE_FORGE_CACHE")
    return Path(chosen).absolute() if chosen else platformdirs.user_cache_path("tflite-forge")
