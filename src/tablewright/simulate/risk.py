"""How many is too many."""

from collections.abc import Mapping
from itertools import takewhile

from tablewright.simulate.report import Report


def safe_count(reports: Mapping[int, Report], risk: float, *, allies: bool = False) -> int | None:
    """The most foes, or fewest allies, before the chance of a death first reaches `risk` (from 0 to 1)."""
    safest_first = sorted(reports, reverse=allies)
    safe = list(takewhile(lambda count: reports[count].any_death.value < risk, safest_first))
    return safe[-1] if safe else None
