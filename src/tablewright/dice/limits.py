"""How much one expression may ask for."""

from typing import NamedTuple

from tablewright.errors import InputError

MOST_SIDES = 1_000_000_000
# Below 2^53, so that JavaScript can carry every total.
LARGEST_TOTAL = 10**15


class Limits(NamedTuple):
    """Bots can lower these. `odds_cost` is in nanoseconds of work on the benchmark machine."""

    length: int = 1_000
    nesting: int = 32
    dice: int = 100_000
    odds_cost: int = 700_000_000

    def checked(self) -> "Limits":
        for name, value, most in zip(self._fields, self, DEFAULT_LIMITS, strict=True):
            if not 0 <= value <= most:
                raise InputError(f"The {name} limit must be from 0 to {most:,}: it can only be lowered.")
        return self


DEFAULT_LIMITS = Limits()
