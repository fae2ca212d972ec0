"""Exact means of open-ended dice, where there is a closed form."""

from collections import Counter
from itertools import product
from math import comb, lcm, prod

from flint import fmpq

from tablewright.dice.tree import Chain, Compare, Explode, Group, Negative, Node, Number, Throw, window
from tablewright.probability.budget import Budget
from tablewright.probability.die import ONE, OneDie, least_cap, moment
from tablewright.probability.mass import Mass
from tablewright.probability.pool import stages
from tablewright.probability.totals import mass_of


def known_mean(mass: Mass) -> fmpq:
    """The part of the mean that the listed totals make up."""
    return fmpq(sum(total * weight for total, weight in mass.weights.items()), mass.whole)


def exact_mean(node: Node, budget: Budget) -> fmpq | None:
    mean = _closed_form(node, budget)
    if mean is None and not (mass := mass_of(node, 0, budget)).rest:
        return known_mean(mass)
    return mean


def _closed_form(node: Node, budget: Budget) -> fmpq | None:
    if isinstance(node, Number):
        return fmpq(node.value)
    if isinstance(node, Throw):
        return _throw(node, budget)
    if isinstance(node, Compare):
        return None
    if isinstance(node, Group):
        ranks = window(node.keeps, len(node.members))
        if len(ranks) < len(node.members):
            return _ranked(Counter(map(str, node.members)), {str(m): m for m in node.members}, ranks, budget)
        node = Chain(node.members[0], tuple(("+", member) for member in node.members[1:]))
    if isinstance(node, Chain):
        if any(sign == "/" for sign, _ in node.rest):
            return None
        mean = exact_mean(node.first, budget)
        for sign, term in node.rest:
            if mean is None or (other := exact_mean(term, budget)) is None:
                return None
            mean = mean * other if sign == "*" else mean + other if sign == "+" else mean - other
        return mean
    mean = exact_mean(node.inner, budget)
    return -mean if mean and isinstance(node, Negative) else mean


def _throw(throw: Throw, budget: Budget) -> fmpq | None:
    parts = stages(throw)
    if parts is None or parts.grows:
        return None
    die = OneDie(throw, least_cap(throw), budget)

    def score(table: dict[int, fmpq], modifiers: tuple) -> fmpq:  # type: ignore[type-arg]
        scored = die.score(table, modifiers)
        return moment(scored) + (die.excess if max(scored) > die.cap else 0)

    if not parts.keeps:
        dice = exact_mean(throw.number, budget)
        return None if dice is None else dice * score(die.fresh, parts.before)
    if not isinstance(throw.number, Number):
        return None
    count, ranks = throw.number.value, window(parts.keeps, throw.number.value)
    table = die.through(die.fresh, parts.before)
    if max(table) > die.cap:
        if parts.after or throw.counting:
            return None
        one = Throw(Number(1), throw.faces, parts.before)
        return _ranked(Counter({"": count}), {"": one}, ranks, budget)
    budget.steps(len(table) * count * 10, count * 40)
    mean, reaching, kept_above = fmpq(0), fmpq(0), fmpq(0)
    for value in sorted(table, reverse=True):
        reaching += table[value]
        kept = sum((c * comb(count, j) * reaching**j for j, c in _signs(count, ranks, budget)), fmpq(0))
        mean += (kept - kept_above) * score({value: ONE}, parts.after)
        kept_above = kept
    return mean


def _signs(size: int, ranks: range, budget: Budget) -> list[tuple[int, int]]:
    """By inclusion and exclusion, the kept sum is these multiples of the minimum of every j dice."""
    budget.steps(size * len(ranks) * 2, size)
    places = [size - rank for rank in ranks]
    return [
        (j, sum((-1) ** (j - r) * comb(j - 1, r - 1) for r in places if r <= j)) for j in range(1, size + 1)
    ]


def _period(node: Node) -> int | None:
    """For one die that explodes on its top face, give or take a number: the step at which its odds repeat."""
    if isinstance(node, Throw):
        last = node.modifiers[-1] if node.modifiers else None
        if isinstance(last, Explode) and len(last.test.among(node.faces)) == 1 and not node.counting:
            simple = node.number == Number(1) and (parts := stages(node)) and not parts.keeps
            return last.test.among(node.faces)[0] - (last.kind == "!p") if simple else None
        return None
    if isinstance(node, Chain):
        plain = all(sign in "+-" and isinstance(term, Number) for sign, term in node.rest)
        return _period(node.first) if plain else None
    return None if isinstance(node, Number | Group | Compare | Negative) else _period(node.inner)


def _ranked(counts: Counter[str], nodes: dict[str, Node], ranks: range, budget: Budget) -> fmpq | None:
    """The chance that several dice all reach t falls by a fixed ratio each period: a geometric series."""
    masses = {name: mass_of(node, 0, budget) for name, node in nodes.items()}
    periods = [_period(nodes[name]) or 0 for name, mass in masses.items() if mass.rest]
    if not periods or not all(periods):
        return None
    period = lcm(*periods)
    low = int(min(mass.span[0] for mass in masses.values()))
    start = int(max(mass.span[0] if mass.rest else mass.span[1] for mass in masses.values())) + 2 * max(
        periods
    )
    end = start + period
    budget.steps(prod(n + 1 for n in counts.values()) * (end - low) * len(nodes) * 6, 60 * counts.total())
    reaching = []
    for name in counts:
        mass = mass_of(nodes[name], end - low, budget) if masses[name].rest else masses[name]
        left, row = mass.whole, []
        for total in range(low, end + 1):
            left -= mass.weights.get(total, 0)
            row.append(fmpq(left, mass.whole))
        reaching.append(row)
    signs = dict(_signs(counts.total(), ranks, budget))
    mean = fmpq(low * len(ranks))
    for chosen in product(*(range(n + 1) for n in counts.values())):
        if sign := signs.get(sum(chosen)):
            powers = ([chance**n for chance in row] for row, n in zip(reaching, chosen, strict=True))
            terms = [prod(column, start=ONE) for column in zip(*powers, strict=True)]
            head, cycle = terms[: start - low], terms[start - low : -1]
            tail = sum(cycle) / (1 - terms[-1] / cycle[0]) if cycle[0] else 0
            mean += sign * prod(map(comb, counts.values(), chosen)) * (sum(head) + tail)
    return mean
