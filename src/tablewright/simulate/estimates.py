"""Chances estimated by counting."""

from math import sqrt
from typing import NamedTuple, Self

_Z = 1.959963984540054


class Estimate(NamedTuple):
    """A share of the fights, and its 95% Wilson interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, fights: int) -> Self:
        if not fights:
            return cls(0.0, 0.0, 1.0)
        middle = (count + _Z**2 / 2) / (fights + _Z**2)
        half = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4) / (fights + _Z**2)
        # Rounding would otherwise leave an end just short of 0 or 1.
        return cls(count / fights, middle - half if count else 0.0, middle + half if count < fights else 1.0)

    def to_dict(self) -> dict[str, float]:
        return self._asdict()
