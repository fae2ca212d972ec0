"""The odds of checks, opposed checks and marches."""

from collections.abc import Callable
from fractions import Fraction
from math import fsum
from typing import NamedTuple

from tablewright.probability.chance import TOLERANCE, Chance
from tablewright.wot import maths
from tablewright.wot.rolls.counting import Share, failing, succeeding
from tablewright.wot.rolls.values import read_bonus, read_die, read_hours, read_rank, read_target
from tablewright.wot.rules import HouseRules, Rules

# Leaves nearly all of the tolerance for rounding, which is about 2e-16 for each of under 2,000 terms.
_NEGLIGIBLE = 1e-16


class CheckOdds(NamedTuple):
    """`failed_on_ones` includes botches."""

    success: Chance
    failed_on_ones: Chance
    botch: Chance


def check_odds(
    *, die: int | str, rank: int = 0, target: int | str = 5, bonus: int = 0, rules: Rules = None
) -> CheckOdds:
    """The exact chances of a check."""
    sides, pool = read_die(die), maths.pool_size(read_rank(rank))
    needed, house = read_target(target) - read_bonus(bonus), HouseRules.of(rules)
    failed = failing(sides, pool, house.surge_ones_counted)
    won = succeeding(sides, pool, needed, house.summed, house.surge_ones_counted, failed)
    return CheckOdds(_chance(sides, won), _chance(sides, failed), _chance(sides, (1, pool)))


def success_chance(sides: int, rank: int, needed: int, rules: HouseRules) -> Chance:
    """The chance that the dice alone reach `needed` and do not fail on 1s. The values are not checked."""
    pool, counted = maths.pool_size(rank), rules.surge_ones_counted
    failed = failing(sides, pool, counted)
    return _chance(sides, succeeding(sides, pool, needed, rules.summed, counted, failed))


def opposed_odds(
    *,
    die: int | str,
    against_die: int | str,
    rank: int = 0,
    against_rank: int = 0,
    bonus: int = 0,
    against_bonus: int = 0,
    rules: Rules = None,
) -> CheckOdds:
    """The actor's chances. Success is an endless sum, so it carries an error bound."""
    house = HouseRules.of(rules)
    odds = check_odds(die=die, rank=rank, bonus=bonus, rules=house)
    actor = _reaching(read_die(die), rank, house)
    resister = _reaching(
        read_die(against_die, "The resister's die"), read_rank(against_rank, "The resister's rank"), house
    )
    lead = bonus - read_bonus(against_bonus, "The resister's bonus")
    result, left = 1, resister(1)
    terms = [(1 - left) * actor(maths.resistance(0, True) - bonus)]
    # Both factors only fall as the result rises, so their product bounds all that is left out.
    while left * (wins := actor(result - lead)) > _NEGLIGIBLE:
        result += 1
        above = resister(result)
        terms.append((left - above) * wins)
        left = above
    return odds._replace(success=Chance(min(fsum(terms), 1.0), None, TOLERANCE))


def march_odds(
    *, endurance: int | str, hours: int, running: int = 0, forced: bool = False, rules: Rules = None
) -> Chance:
    """The exact chance of keeping up a march, or a forced march, for `hours` hours."""
    sides, rank = read_die(endurance, "Endurance"), read_rank(running, "The Running rank")
    house = HouseRules.of(rules)
    extra = sum(maths.hour_is_extra(forced, hour, hour, sides) for hour in range(read_hours(hours)))
    chance = Chance.of(1)
    for hour in range(1, extra + 1):
        chance = chance.times(success_chance(sides, rank, maths.march_target(hour, house.march_base), house))
    return chance


def _chance(sides: int, share: Share) -> Chance:
    ways, every = share[0], sides ** share[1]
    return Chance(ways / every, Fraction(ways, every))


def _reaching(sides: int, rank: int, rules: HouseRules) -> Callable[[int], float]:
    pool, counted = maths.pool_size(rank), rules.surge_ones_counted
    failed = failing(sides, pool, counted)

    def chance(needed: int) -> float:
        ways, rolls = succeeding(sides, pool, needed, rules.summed, counted, failed)
        return float(ways / sides**rolls)

    return chance
