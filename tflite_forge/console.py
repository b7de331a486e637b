"""Results go to stdout; progress and errors go to stderr."""

import sys
from typing import IO

from rich.console import Console


def _console(stream: IO[str]) -> Console:
    # Markup is off because paths and op names may hold brackets. A log has no width to fit.
    width = None if stream.isatty() else 400
    return Console(
        stderr=stream is sys.stderr, width=width, markup=False, highlight=False, emoji=False
    )


out = _console(sys.stdout)
err = _console(sys.stderr)
