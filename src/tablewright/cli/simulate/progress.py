"""Notices and a progress bar, both on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tablewright.cli.console import Console

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 0.7


class Watcher:
    def __init__(self, console: Console, total: int) -> None:
        self._console, self._total = console, total
        self._said: set[str] = set()
        self._start: float | None = None
        self.bar: Progress | None = None
        #: Fights played by earlier runs of the same question.
        self.earlier = 0

    def notify(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self._console.hint(text)

    def progress(self, done: int) -> None:
        self._start = self._start or time.monotonic()
        if self.bar:
            self.bar.update(self.bar.task_ids[0], completed=self.earlier + done)
        elif sys.stderr.isatty() and time.monotonic() - self._start > _PATIENCE_SECONDS:
            import rich.console
            import rich.progress

            self.bar = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True)
            self.bar.add_task("Fighting (Ctrl-C to stop)", total=self._total, completed=self.earlier + done)
            self.bar.start()


@contextmanager
def watching(console: Console, total: int) -> Iterator[Watcher]:
    watcher = Watcher(console, total)
    try:
        yield watcher
    finally:
        if watcher.bar:
            watcher.bar.stop()
