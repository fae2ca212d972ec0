"""Sharing fights out among threads, in batches short enough to stop at once."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from importlib import import_module
from typing import NamedTuple, Protocol

from tablewright.core.play.battle import Battle, Tally, UnplayableError
from tablewright.simulate.plain import PlainEngine

_BATCH_SECONDS = 0.02


class Engine(Protocol):
    """One thread's worth: it keeps its own working state and its own tally."""

    def play(self, seed: int, first: int, count: int) -> None: ...

    def tally(self) -> Tally: ...


class Run(NamedTuple):
    tally: Tally
    seconds: float
    #: Why the plain engine played, or None if the kernel did.
    plain_because: str | None
    interrupted: bool


def kernel_for(battle: Battle, notify: Callable[[str], None] = lambda _: None) -> Callable[[], Engine]:
    """A maker of compiled engines. Raises UnplayableError if there can be none."""
    try:
        import numba  # noqa: F401
    except ImportError:
        raise UnplayableError("the extra 'sim' (Numba) is not installed") from None
    from tablewright.core.kernel.engine import compiled

    kernel = import_module(f"tablewright.{battle.state.game.name}.kernel")
    return compiled(kernel.plan(battle), kernel.play, notify)


def run_battle(
    battle: Battle,
    fights: int,
    seed: int,
    *,
    threads: int | None = None,
    plain: bool = False,
    seconds: float | None = None,
    notify: Callable[[str], None] = lambda _: None,
    progress: Callable[[int], None] = lambda _: None,
) -> Run:
    """Play fights 0, 1, 2 and so on. Ctrl-C, or running out of `seconds`, keeps all that were begun."""
    because, make = None, None
    try:
        if plain:
            raise UnplayableError("it was asked for")
        make = kernel_for(battle, notify)
    except UnplayableError as error:
        because = str(error)
        notify(f"Using the plain engine, which is far slower, because {because}.")
    # The plain engine holds the GIL, so more threads would only slow it.
    engines = [make() for _ in range(threads or os.cpu_count() or 1)] if make else [PlainEngine(battle)]
    queue, interrupted = _Queue(fights), False
    start = time.perf_counter()
    with ThreadPoolExecutor(len(engines)) as pool:
        try:
            jobs = [pool.submit(partial(_work, engine, seed, queue)) for engine in engines]
            while wait(jobs, 0.05).not_done:
                progress(queue.taken)
                queue.closed |= seconds is not None and time.perf_counter() - start > seconds
            for job in jobs:
                job.result()
        except KeyboardInterrupt:
            interrupted = True
        finally:
            queue.closed = True
    elapsed, tally = time.perf_counter() - start, Tally.empty(battle)
    for engine in engines:
        tally.add(engine.tally())
    return Run(tally, elapsed, because, interrupted)


class _Queue:
    def __init__(self, fights: int) -> None:
        self._fights = fights
        self._lock = threading.Lock()
        self.taken = 0
        self.closed = False

    def take(self, most: int) -> range:
        with self._lock:
            first = self.taken
            # The first fight is always played, so that there is something to report.
            self.taken = first if self.closed and first else min(first + most, self._fights)
            return range(first, self.taken)


def _work(engine: Engine, seed: int, queue: _Queue) -> None:
    size = 1
    while batch := queue.take(size):
        start = time.perf_counter()
        engine.play(seed, batch.start, len(batch))
        if time.perf_counter() - start < _BATCH_SECONDS / 2:
            size *= 2
