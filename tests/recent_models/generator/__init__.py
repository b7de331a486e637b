"""Writes the models in the folder above, and their cases. Run it from the project's root:

    python -m tests.recent_models.generator.make [NAME ...]      write
    python -m tests.recent_models.generator.replay [NAME ...]    check against LiteRT

Both need ai-edge-litert 2.5.1. Writing also needs tensorflow-cpu 2.22 and Pillow 13.
The same versions on the same kind of processor write the same bytes.

`record` writes the cases of the larger models that scripts/export_transformers.py exports.
"""

from pathlib import Path

MODELS = Path(__file__).resolve().parents[1]
