"""Costly work in a process of its own: FLINT holds the GIL, and only a process can be stopped part way."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from tablewright.errors import LimitError, TablewrightError
from tablewright.web.replies import BusyError

T = TypeVar("T")
_MOST_WAITING = 16


def _work(pipe: Any, background: bool) -> None:
    if background and hasattr(os, "nice"):
        with suppress(OSError):
            os.nice(10)
    # Ctrl-C reaches the whole process group; the server decides when this one ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        while True:
            function, args = pipe.recv()
            try:
                pipe.send(function(*args))
            except TablewrightError as error:
                pipe.send(error)
    except (EOFError, BrokenPipeError, ConnectionResetError):
        return


class Worker:
    """Runs one call at a time, and is started on first use. In the `background`, it yields to the table."""

    def __init__(self, seconds: float, *, background: bool = False) -> None:
        self._background = background
        self._seconds = seconds
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._process: BaseProcess | None = None
        self._pipe: Any = None

    async def call(self, function: Callable[..., T], *args: object) -> T:
        if self._waiting >= _MOST_WAITING:
            raise BusyError("Too many questions are waiting to be worked out.", "Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turn:
                result: T = await asyncio.to_thread(self._ask, function, args)
        finally:
            self._waiting -= 1
        if isinstance(result, TablewrightError):
            raise result
        return result

    def _ask(self, function: Callable[..., object], args: tuple[object, ...]) -> Any:
        if self._process is None:
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_work, args=(theirs, self._background), daemon=True)
            self._process.start()
            theirs.close()
        try:
            self._pipe.send((function, args))
            if self._pipe.poll(self._seconds):
                return self._pipe.recv()
        except RecursionError:
            return LimitError("That is nested too deeply.", "Send something simpler.")
        except (EOFError, OSError):
            pass
        self.close()
        return LimitError(f"That could not be worked out within {self._seconds:g} seconds.", "Ask for less.")

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()
