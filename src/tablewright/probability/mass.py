"""Exact weights on totals, and arithmetic on them.

Open-ended dice are followed only so far. The weight that is left over is never thrown away: `rest` gives
the range of totals that it must lie in, so any question that the range decides still has an exact answer.
"""

from collections.abc import Callable, Iterable, Mapping
from math import inf, isinf
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpq_poly, fmpz, fmpz_poly

from tablewright.errors import InputError
from tablewright.probability.budget import Budget

Weight: TypeAlias = Any  # an int or an fmpz, which mix freely
Span: TypeAlias = tuple[float, float]
Table: TypeAlias = dict[int, fmpq]


class Mass(NamedTuple):
    weights: dict[int, Weight]
    whole: Weight
    rest: Span | None = None

    @property
    def bits(self) -> int:
        return int(self.whole.bit_length())

    @property
    def left_over(self) -> Weight:
        return self.whole - sum(self.weights.values()) if self.rest else 0

    @property
    def span(self) -> Span:
        ends = [min(self.weights), max(self.weights)] if self.weights else []
        return hull([*ends, *(self.rest or ())])

    def missing(self) -> float:
        return ratio(self.left_over, self.whole)

    def settled(self) -> "Mass":
        """Left-over weight that is nothing, or can lie on only one total, is not left over."""
        if not self.rest or (left := self.left_over) == 0:
            return Mass(self.weights, self.whole)
        if self.rest[0] != self.rest[1]:
            return self
        total = int(self.rest[0])
        return Mass({**self.weights, total: self.weights.get(total, 0) + left}, self.whole)

    def below(self, bound: int) -> "Mass":
        """Forget how the totals from `bound` up are spread."""
        known = {total: weight for total, weight in self.weights.items() if total < bound}
        return Mass(known, self.whole, (bound, inf)).settled()


def ratio(top: Weight, bottom: Weight) -> float:
    return int(top) / int(bottom)


def hull(ends: Iterable[float]) -> Span:
    ends = list(ends)
    return min(ends), max(ends)


def point(total: int) -> Mass:
    return Mass({total: 1}, 1)


def from_table(table: Mapping[int, fmpq]) -> Mass:
    whole = fmpz(1)
    for chance in table.values():
        whole = whole.lcm(chance.q)
    return Mass({total: chance.p * (whole // chance.q) for total, chance in table.items()}, whole)


def to_poly(weights: Mapping[int, Weight], low: int) -> fmpz_poly:
    dense = [0] * (max(weights, default=low) - low + 1)
    for total, weight in weights.items():
        dense[total - low] = weight
    return fmpz_poly(dense)


def from_poly(poly: fmpz_poly, low: int) -> dict[int, Weight]:
    return {total: weight for total, weight in enumerate(poly.coeffs(), low) if weight}


def negate(mass: Mass) -> Mass:
    rest = (-mass.rest[1], -mass.rest[0]) if mass.rest else None
    return Mass({-total: weight for total, weight in mass.weights.items()}, mass.whole, rest)


def add(a: Mass, b: Mass, budget: Budget) -> Mass:
    pairs = len(a.weights) * len(b.weights)
    length = sum(max(m.weights) - min(m.weights) for m in (a, b)) + 1 if pairs else 0
    if pairs <= 2 * length:
        weights = _pairwise(a, b, int.__add__, budget)
    else:
        budget.polynomial(length, a.bits + b.bits)
        budget.steps(length)
        low_a, low_b = min(a.weights), min(b.weights)
        weights = from_poly(to_poly(a.weights, low_a) * to_poly(b.weights, low_b), low_a + low_b)
    return _joined(a, b, weights, lambda x, y: (x[0] + y[0], x[1] + y[1]))


def multiply(a: Mass, b: Mass, budget: Budget) -> Mass:
    def spans(x: Span, y: Span) -> Span:
        return hull(i * j if i and j else 0 for i in x for j in y)

    return _joined(a, b, _pairwise(a, b, int.__mul__, budget), spans)


def divide(a: Mass, b: Mass, budget: Budget) -> Mass:
    if 0 in b.weights or (b.rest and b.rest[0] <= 0 <= b.rest[1]):
        raise InputError(
            "Division by zero: the divisor can come to 0.", "Divide by something that cannot be 0."
        )

    def quotient(i: float, j: float) -> float:
        if isinf(i):
            return i if j > 0 else -i
        return (-1 if i * j < 0 else 0) if isinf(j) and i else 0 if isinf(j) else i // j

    def spans(x: Span, y: Span) -> Span:
        divisors = [j for j in (*y, -1, 1) if y[0] <= j <= y[1] and j]
        return hull(quotient(i, j) for i in x for j in divisors)

    return _joined(a, b, _pairwise(a, b, int.__floordiv__, budget), spans)


def _pairwise(a: Mass, b: Mass, combine: Callable[[int, int], int], budget: Budget) -> dict[int, Weight]:
    pairs = len(a.weights) * len(b.weights)
    budget.steps(pairs, 2 * (a.bits + b.bits) + a.bits * b.bits / 500)
    weights: dict[int, Weight] = {}
    for x, p in a.weights.items():
        for y, q in b.weights.items():
            total = combine(x, y)
            weights[total] = weights.get(total, 0) + p * q
    budget.table(len(weights), a.bits + b.bits)
    return weights


def _joined(a: Mass, b: Mass, weights: dict[int, Weight], spans: Callable[[Span, Span], Span]) -> Mass:
    ends = [*(spans(a.rest, b.span) if a.rest else ()), *(spans(a.span, b.rest) if b.rest else ())]
    return Mass(weights, a.whole * b.whole, hull(ends) if ends else None).settled()


def repeat(die: Mass, count: int, budget: Budget) -> Mass:
    """The sum of `count` dice that have a highest total."""
    low = min(die.weights)
    length = count * (max(die.weights) - low) + 1
    budget.polynomial(length, count * (die.whole - 1).bit_length(), 0.8)
    budget.steps(length)
    return Mass(from_poly(to_poly(die.weights, low) ** count, low * count), die.whole**count)


def repeat_up_to(die: Mass, count: int, cap: int, budget: Budget) -> Mass:
    """The sum of `count` open-ended dice, none below 0, followed as far as `cap`."""
    low = min(die.weights)
    length = cap + 1 - low * count
    base = total = fmpq_poly(to_poly(die.weights, low).truncate(length)) / die.whole
    for bit in f"{count:b}"[1:]:
        budget.polynomial(length, 3 * total.denom().bit_length(), 1 + int(bit))
        total = total.mul_low(total, length)
        if bit == "1":
            total = total.mul_low(base, length)
    return Mass(from_poly(total.numer(), low * count), total.denom(), (cap + 1, inf))


def mixture(parts: Iterable[tuple[fmpq, Mass]], budget: Budget, rest: Span | None = None) -> Mass:
    """Each mass with its chance. If the chances fall short of 1, the remainder lies in `rest`."""
    parts = list(parts)
    shares = from_table({index: chance / mass.whole for index, (chance, mass) in enumerate(parts)})
    budget.steps(sum(len(mass.weights) for _, mass in parts), shares.bits * 4)
    weights: dict[int, Weight] = {}
    ends = list(rest or ())
    for share, (_, mass) in zip(shares.weights.values(), parts, strict=True):
        ends += mass.rest or ()
        for total, weight in mass.weights.items():
            weights[total] = weights.get(total, 0) + weight * share
    budget.table(len(weights), shares.bits)
    return Mass(weights, shares.whole, hull(ends) if ends else None).settled()
