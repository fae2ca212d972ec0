"""What the benchmarks share."""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable


def median_seconds(
    work: Callable[[], object], runs: int, before: Callable[[], object] = lambda: None
) -> float:
    times = []
    for _ in range(runs):
        before()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_megabytes(command: list[str]) -> float:
    """The most memory that a whole process held (POSIX only), launched from a small parent."""
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, *command]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def heading(title: str) -> None:
    print(f"\n{title} (Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores)")
