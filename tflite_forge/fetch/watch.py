"""Shows how far a download is, and lets another thread stop it."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from rich.progress import BarColumn, DownloadColumn, Progress

from tflite_forge import console


class Watch:
    """One bar. Its methods raise KeyboardInterrupt once `stopping` is set."""

    def __init__(self, progress: Progress, what: str, stopping: Event) -> None:
        self._progress, self._stopping = progress, stopping
        self._description = f"Fetching {what}"
        self._bar = progress.add_task(self._description, total=None)

    def expect(self, size: int | None) -> None:
        """Starts the bar again, for another download."""
        self._progress.remove_task(self._bar)
        self._bar = self._progress.add_task(self._description, total=size)

    def advance(self, size: int) -> None:
        self.check()
        self._progress.advance(self._bar, size)

    def sleep(self, seconds: float) -> None:
        self._stopping.wait(seconds)
        self.check()

    def check(self) -> None:
        if self._stopping.is_set():
            raise KeyboardInterrupt


@contextmanager
def bars() -> Iterator[Progress]:
    with Progress(
        "{task.description}", BarColumn(), DownloadColumn(), console=console.err
    ) as shown:
        yield shown
