"""One die on its way through rerolls, clamps, an explosion and counting.

An open-ended die is followed as far as `cap`, and all that lies beyond is lumped on cap + 1.
"""

from collections.abc import Callable, Iterable, Sequence
from math import log2

from flint import fmpq, fmpq_poly

from tablewright.dice.tree import Clamp, Explode, Keep, Modifier, Reroll, Throw, standing_rerolls
from tablewright.probability.budget import Budget
from tablewright.probability.mass import Table, from_table, to_poly

ONE = fmpq(1)


def gathered(pairs: Iterable[tuple[int, fmpq]]) -> Table:
    table: Table = {}
    for value, chance in pairs:
        table[value] = table[value] + chance if value in table else chance
    return table


def split(table: Table, passes: Callable[[int], bool]) -> tuple[Table, Table]:
    """The values that fail, and those that pass."""
    return {v: p for v, p in table.items() if not passes(v)}, {v: p for v, p in table.items() if passes(v)}


def weight(table: Table) -> fmpq:
    return sum(table.values(), fmpq(0))


def moment(table: Table) -> fmpq:
    return sum((value * chance for value, chance in table.items()), fmpq(0))


def least_cap(throw: Throw) -> int:
    """Past every face and every number that a modifier names, so the lump behaves as all in it would."""
    named = [len(throw.faces)]
    for modifier in throw.modifiers:
        if isinstance(modifier, Clamp):
            named.append(modifier.number)
        elif isinstance(modifier, Reroll):
            named += [test.number for test in modifier.tests]
    compound = any(isinstance(m, Explode) and m.kind == "!!" for m in throw.modifiers)
    return 2 * max(named) + 1 + (max(throw.counting.number, 0) if throw.counting and compound else 0)


class OneDie:
    def __init__(self, throw: Throw, cap: int, budget: Budget) -> None:
        budget.table(len(throw.faces), 0)
        budget.steps(len(throw.faces) * 4)
        self.throw = throw
        self.cap = cap
        self.budget = budget
        self.fresh: Table = dict.fromkeys(throw.faces, fmpq(1, len(throw.faces)))
        #: What lumping took off the mean of the last explosion.
        self.excess = fmpq(0)

    def extra(self) -> Table:
        """The roll that an explosion adds."""
        return self.through(self.fresh, standing_rerolls(self.throw))

    def score(self, table: Table, modifiers: Sequence[Modifier]) -> Table:
        """What a die that stands at `table` adds to the total."""
        return self.through(table, modifiers, counted=True)

    def through(self, table: Table, modifiers: Sequence[Modifier], counted: bool = False) -> Table:
        for index, modifier in enumerate(modifiers):
            assert not isinstance(modifier, Keep)
            self.budget.steps(3 * (len(table) + len(self.fresh)))
            if isinstance(modifier, Clamp):
                table = gathered((modifier.apply(value), chance) for value, chance in table.items())
            elif isinstance(modifier, Reroll):
                table = self._reroll(table, modifier)
            elif modifier.kind == "!!":
                table = self._explode(table, modifier, lambda part: part)
            else:
                later = modifiers[index + 1 :]
                return self._explode(table, modifier, lambda part: self.score(part, later))  # noqa: B023
        counting = self.throw.counting if counted else None
        return gathered((int(counting.passes(v)), p) for v, p in table.items()) if counting else table

    def _reroll(self, table: Table, reroll: Reroll) -> Table:
        stays, again = split(table, reroll.passes)
        if not again:
            return table
        landing = self.fresh if reroll.once else split(self.fresh, reroll.passes)[0]
        scale = weight(again) / weight(landing)
        return gathered([*stays.items(), *((face, chance * scale) for face, chance in landing.items())])

    def _explode(self, table: Table, explode: Explode, score: Callable[[Table], Table]) -> Table:
        stays, goes = map(score, split(table, explode.test.passes))
        self.excess = fmpq(0)
        if not goes:
            return stays
        less = explode.kind == "!p"
        last, more = (
            score({face - less: chance for face, chance in part.items()})
            for part in split(self.extra(), lambda face: explode.kind != "!o" and explode.test.passes(face))
        )
        # As generating functions the die is stays + goes * last / (1 - more).
        length = self.cap + 1
        step = min((value for value in more if value), default=length)
        bits = (length / step + 2) * log2(int(from_table({**last, -1: weight(more)}).whole) + 1)
        self.budget.polynomial(length, 2 * bits, 3)
        self.budget.steps(length * 4, bits * 4)
        chain = _series(last).mul_low(_inverse(1 - _series(more), length), length)
        series = _series(stays) + _series(goes).mul_low(chain, length)
        result = {value: chance for value, chance in enumerate(series.coeffs()) if chance}
        if beyond := weight(table) - series(1):
            result[length] = beyond
        mean = (
            moment(stays) + moment(goes) + weight(goes) * (moment(last) + moment(more)) / (1 - weight(more))
        )
        self.excess = mean - series.derivative()(1) - beyond * length
        return result


def _series(table: Table) -> fmpq_poly:
    mass = from_table(table)
    return fmpq_poly(to_poly(mass.weights, 0), mass.whole)


def _inverse(series: fmpq_poly, length: int) -> fmpq_poly:
    """Newton's iteration; FLINT's own series type takes its precision from a global."""
    inverse, known = fmpq_poly([1 / series[0]]), 1
    while known < length:
        known = min(2 * known, length)
        inverse = inverse.mul_low(2 - series.mul_low(inverse, known), known)
    return inverse
