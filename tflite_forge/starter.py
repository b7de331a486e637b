"""What `init` writes into an app."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from tflite_forge import templating
from tflite_forge.errors import InputError
from tflite_forge.files import write_if_changed
from tflite_forge.locations import DEFAULT_MATRIX

WORKFLOW = Path(".github/workflows/tflite-forge.yml")
_NOT_THE_APPS_OWN = ("build", "dist", "Library", "node_modules", "Pods", "site-packages")


def workflow_text(source: str | None) -> str:
    """`source` is what pip installs us from. Without one, a variable of the repository says."""
    if source and (
        "${{" in source or not source.isprintable() or re.search(r"//[^/]*:.*@", source)
    ):
        raise InputError("--source must be a plain pip requirement, without a password.")
    return templating.render("starter/workflow.yml.j2", source=source)


def write_starter(
    matrix: Path, models: Sequence[Path], platforms: Sequence[str], source: str | None
) -> list[Path]:
    paths = [os.path.relpath(model, matrix.parent) for model in models]
    text = DEFAULT_MATRIX.read_text()
    for key, values in (("models", paths), ("platforms", platforms)):
        line = templating.render("starter/line.j2", key=key, values=list(values))
        before, after = re.split(rf"(?m)^{key}: .*\n", text)
        text = before + line + after
    files = {matrix: text, matrix.parent / WORKFLOW: workflow_text(source)}
    absent = [path for path in files if not os.path.lexists(path)]
    if not absent:
        raise InputError(f"{' and '.join(map(str, files))} exist. Edit them, or move them away.")
    for path in absent:
        write_if_changed(path, files[path].encode())
    return absent


def models_under(app: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(app):
        folders[:] = [f for f in folders if not f.startswith(".") and f not in _NOT_THE_APPS_OWN]
        found += [Path(parent, name) for name in names if name.lower().endswith(".tflite")]
    return sorted(found)
