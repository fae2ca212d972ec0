"""Tree to mass."""

from collections.abc import Callable
from functools import reduce
from math import inf

from flint import fmpq

from tablewright.dice.tree import COMPARISONS, Chain, Compare, Group, Negative, Node, Number, Throw, window
from tablewright.errors import InputError, LimitError
from tablewright.probability.budget import Budget
from tablewright.probability.keep import keep_unlike
from tablewright.probability.mass import Mass, add, divide, mixture, multiply, negate, point
from tablewright.probability.pool import pool

_OPERATIONS = {"+": add, "*": multiply, "/": divide}


def mass_of(node: Node, reach: int, budget: Budget) -> Mass:
    if isinstance(node, Throw):
        if isinstance(node.number, Number):
            return pool(node, node.number.value, reach, budget)
        return _rolled_count(node, reach, budget)
    if isinstance(node, Number):
        return point(node.value)
    if isinstance(node, Chain):
        total = mass_of(node.first, reach, budget)
        for sign, term in node.rest:
            other = mass_of(term, reach, budget)
            total = (
                add(total, negate(other), budget) if sign == "-" else _OPERATIONS[sign](total, other, budget)
            )
        return total
    if isinstance(node, Group):
        return _group(node, reach, budget)
    if isinstance(node, Compare):
        gap = Chain(node.left, (("-", node.right),))
        compare = COMPARISONS[node.sign]
        mass = deciding(gap, mass_of(gap, reach, budget), (-1, 1), budget)
        return passing(mass, lambda total: compare(total, 0), (-1, 1))
    inner = mass_of(node.inner, reach, budget)
    return negate(inner) if isinstance(node, Negative) else inner


def deciding(node: Node, mass: Mass, totals: tuple[int, int], budget: Budget) -> Mass:
    """Follow open-ended dice further, if that can clear the left-over weight off a range of totals."""
    reach = 0
    for _ in range(6):
        if not mass.rest or mass.rest[0] > totals[1] or mass.rest[1] < totals[0]:
            break
        short = min(totals[1] - mass.rest[0], mass.rest[1] - totals[0]) + 1
        if short == inf:
            break
        reach = 2 * reach + int(short)
        try:
            further = mass_of(node, reach, budget)
        except LimitError:
            break
        if further.rest == mass.rest:
            break
        mass = further
    return mass


def passing(mass: Mass, passes: Callable[[int], bool], edge: tuple[int, int]) -> Mass:
    """1 where the total passes and 0 where not. The answer may change only within `edge`."""
    weights = {0: 0, 1: 0}
    for total, weight in mass.weights.items():
        weights[passes(total)] += weight
    rest = None
    if mass.rest:
        low, high = (int(min(max(end, edge[0]), edge[1])) for end in mass.rest)
        answers = [int(passes(total)) for total in range(low, high + 1)]
        rest = min(answers), max(answers)
    return Mass({answer: weight for answer, weight in weights.items() if weight}, mass.whole, rest).settled()


def _rolled_count(throw: Throw, reach: int, budget: Budget) -> Mass:
    counts = mass_of(throw.number, reach, budget)
    if counts.span[0] < 0:
        raise InputError(
            f"A count of dice cannot be negative, and {throw.number} can be.", "Add to the count."
        )
    budget.steps(len(counts.weights) * 40 + sum(counts.weights) * len(throw.faces) * 2)
    cases = [(fmpq(w, counts.whole), pool(throw, n, reach, budget)) for n, w in counts.weights.items()]
    if not counts.rest:
        return mixture(cases, budget)
    # More dice cannot lower the least total, nor raise the greatest once a keep has fixed how many count.
    low, high = pool(throw, int(counts.rest[0]), reach, budget).span
    fixed = (
        cases and high == pool(throw, int(counts.rest[0]) + 1, reach, budget).span[1] and counts.rest[0] > 1
    )
    return mixture(cases, budget, (-inf if low < 0 else low, high if fixed else inf))


def _group(group: Group, reach: int, budget: Budget) -> Mass:
    members = [mass_of(member, reach, budget) for member in group.members]
    ranks = window(group.keeps, len(members))
    if len(ranks) in (0, len(members)):
        return reduce(lambda a, b: add(a, b, budget), members) if ranks else point(0)
    rests = [member.rest for member in members if member.rest]
    if not rests:
        return keep_unlike(members, ranks, budget)
    lows, highs = (sorted(member.span[end] for member in members)[ranks.start : ranks.stop] for end in (0, 1))
    if lows[0] == -inf or any(high < inf or low == -inf for low, high in rests):
        return keep_unlike(members, ranks, budget)._replace(rest=(sum(lows), sum(highs)))
    # Lump all that is high on one value. A total that is below any with a lump in it is then exact.
    lump = int(min(low for low, _ in rests))
    lumped = [member.below(lump) for member in members]
    lumped = [each._replace(rest=(lump, lump)).settled() for each in lumped]
    total = keep_unlike(lumped, ranks, budget).below(lump + int(sum(min(low, lump) for low in lows[:-1])))
    return total._replace(rest=(total.rest[0], sum(highs))).settled() if total.rest else total
