"""Every step is priced before it runs, because FLINT cannot be interrupted and aborts when out of memory."""

from tablewright.errors import LimitError

# Nanoseconds on the benchmark machine, rounded up.
_PER_STEP = 450
_PER_BIT = 3.5
_MOST_OUTCOMES = 200_000
# Outcomes times bits in one table, which bounds memory and the time to print it.
_MOST_BITS = 150_000_000


class Budget:
    def __init__(self, limit: int) -> None:
        self.left: float = limit

    def steps(self, count: float, bits: float = 0) -> None:
        """Pay for Python-level steps on numbers of about that many bits."""
        self._pay(count * (_PER_STEP + bits / 4))

    def polynomial(self, length: float, bits: float, times: float = 1) -> None:
        """Pay for products of polynomials that come out that long."""
        self.table(length, bits)
        self._pay(times * (1_000 + length * (bits + 16) * _PER_BIT))

    def table(self, length: float, bits: float) -> None:
        if length > _MOST_OUTCOMES or length * bits > _MOST_BITS:
            self._refuse()

    def _pay(self, cost: float) -> None:
        if cost > self.left:
            self._refuse()
        self.left -= cost

    def _refuse(self) -> None:
        raise LimitError(
            "The exact odds of that are past the limit on cost.",
            "Use fewer or smaller dice; 1000d6 and 100d20kh50 are well within it.",
        )
