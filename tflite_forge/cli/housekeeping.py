import subprocess
import sys
from pathlib import Path

from invoke.context import Context

from tflite_forge.cli.command import command, optional_count, optional_path, print_table
from tflite_forge.errors import ForgeError, InputError
from tflite_forge.locations import IS_CHECKOUT, RESOURCES


@command()
def doctor(_: Context, config: str | None = None, out: str = "dist") -> None:
    """Say which tools and sources are here, and which a build would fetch."""
    from tflite_forge.config.matrix import load_matrix
    from tflite_forge.upkeep.inventory import inventory

    load_matrix(optional_path(config))
    print_table(("What", "Version", "State"), list(inventory()))


@command(to="An empty folder, or one that this command filled before.")
def fetch(_: Context, to: str | None = None, config: str | None = None, out: str = "dist") -> None:
    """Fill a folder with all that a machine without a network needs."""
    from tflite_forge.fetch.offline import VARIABLE
    from tflite_forge.fetch.stock_up import stock_up

    if not (folder := optional_path(to)):
        raise InputError("Say where the files go, with --to FOLDER.")
    stock_up(folder)
    print(f"Copy {folder} to the other machine, and set {VARIABLE} to it there.")


@command(
    objects="Also empty the cache of compiled objects, which all projects share.",
    cache="Also empty the whole cache: tools, sources and objects.",
    trim="Instead, remove from the cache what has been unused for this many days.",
    report="Remove nothing, and show the cache's size.",
)
def clean(
    _: Context,
    objects: bool = False,
    cache: bool = False,
    trim: str | None = None,
    report: bool = False,
    config: str | None = None,
    out: str = "dist",
) -> None:
    """Remove what was built here, and nothing else."""
    from tflite_forge.upkeep import removal
    from tflite_forge.upkeep.inventory import cache_sizes

    days = optional_count("--trim", trim)
    if days and not report:
        removal.trim(days)
    if days or report:
        print_table(("Cache", "Size"), [(str(folder), size) for folder, size in cache_sizes()])
        return
    for path in removal.clean(Path(out).expanduser(), objects=objects, whole_cache=cache):
        print(f"Removed {path}")


@command(full="Also the whole corpus, every target, the allowlist and the sanitizers.")
def test(_: Context, full: bool = False) -> None:
    """Run the tests, with real builds."""
    _run_in_checkout("pytest", *([] if full else ["-m", "not full"]))


@command()
def lint(_: Context) -> None:
    """Run ruff on all code, and mypy on the source."""
    for tool in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
        _run_in_checkout(*tool)


def _run_in_checkout(module: str, *arguments: str) -> None:
    if not IS_CHECKOUT:
        raise InputError("This command is for contributors. Run it in a checkout of tflite-forge.")
    if subprocess.run([sys.executable, "-m", module, *arguments], cwd=RESOURCES).returncode:
        raise ForgeError(f"{module} failed.")
