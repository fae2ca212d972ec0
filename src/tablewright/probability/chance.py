"""A chance or a mean: exact where it can be, and otherwise with a bound on its error."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

TOLERANCE = 1e-12


class Chance(NamedTuple):
    """`exact` is None where no fraction was computed; `value` is then within `error` of the truth."""

    value: float
    exact: Fraction | None = None
    error: float = 0.0

    @classmethod
    def of(cls, exact: Fraction | int) -> "Chance":
        exact = exact if isinstance(exact, Fraction) else Fraction(exact)
        return cls(exact.numerator / exact.denominator, exact)

    def __repr__(self) -> str:
        # A Fraction's own repr fails past 4,300 digits.
        digits = self.fraction()
        exact = digits and f"Fraction({digits.replace('/', ', ')}{', 1' * ('/' not in digits)})"
        return f"Chance(value={self.value!r}, exact={exact}, error={self.error!r})"

    def __float__(self) -> float:
        return self.value

    def times(self, other: "Chance") -> "Chance":
        if self.exact is not None and other.exact is not None:
            return Chance.of(self.exact * other.exact)
        error = abs(self.value) * other.error + abs(other.value) * self.error + self.error * other.error
        return Chance(self.value * other.value, None, error)

    def plus(self, other: "Chance") -> "Chance":
        if self.exact is not None and other.exact is not None:
            return Chance.of(self.exact + other.exact)
        return Chance(self.value + other.value, None, self.error + other.error)

    def percent(self) -> str:
        """One decimal place at most, and never 0% or 100% for what is merely very unlikely or likely."""
        if self.exact in (0, 1):
            return f"{self.value:.0%}"
        if self.value < 0.0005:
            return "<0.1%"
        return ">99.9%" if self.value >= 0.9995 else f"{self.value * 100:.1f}".removesuffix(".0") + "%"

    def fraction(self) -> str | None:
        if self.exact is None:
            return None
        top, bottom = self.exact.as_integer_ratio()
        # Python refuses to print an int of over 4,300 digits, but a Decimal has no such limit.
        return f"{Decimal(top):f}" + (f"/{Decimal(bottom):f}" if bottom > 1 else "")

    def to_dict(self) -> dict[str, object]:
        if self.exact is None:
            return {"value": self.value, "exact": None, "error": self.error}
        return {"value": self.value, "exact": self.fraction()}
