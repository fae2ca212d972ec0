from fractions import Fraction
from functools import reduce
from itertools import product

import icepool
import pytest

from tablewright import Dice, wot
from tablewright.wot.rolls.checks import oppose, roll_check

EVERY_RULE = pytest.mark.parametrize(
    "rules",
    [wot.HouseRules(result=a, surge_ones=b) for a in ("highest", "sum") for b in ("ignored", "counted")],
    ids=lambda rules: f"{rules.result}-{rules.surge_ones}",
)


class Scripted(Dice):
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides, purpose):
        return next(self.faces)


def every_check(sides, rank, rules, depth):
    """Every roll with its chance. A die that surges `depth` times stands for all that surge more."""
    die = [
        ([sides] * surges + [last], Fraction(1, sides**surges * (sides if surges < depth else sides - 1)))
        for surges in range(depth + 1)
        for last in range(1, sides)
    ]
    for pool in product(die, repeat=rank + 1):
        dice = Scripted(face for faces, _ in pool for face in faces)
        yield roll_check(sides, rank, None, (), rules, dice), reduce(lambda a, b: a * b[1], pool, 1)


@EVERY_RULE
@pytest.mark.parametrize(("sides", "rank"), [(2, 0), (2, 2), (2, 4), (4, 1), (4, 2), (4, 3), (6, 2), (20, 0)])
def test_odds_match_enumeration_through_the_roller(sides, rank, rules):
    depth = 5 if sides == 2 else 2
    checks = list(every_check(sides, rank, rules, depth))
    for target in range(-1, depth * sides + 2):
        odds = wot.check_odds(die=sides, rank=rank, target=target + 2, bonus=2, rules=rules)
        assert odds.success.exact == sum(p for c, p in checks if c.succeeded and c.total >= target)
    assert odds.failed_on_ones.exact == sum(p for c, p in checks if c.failed_on_ones)
    assert odds.botch.exact == sum(p for c, p in checks if c.botched)


@EVERY_RULE
@pytest.mark.parametrize(("sides", "rank", "target"), [(8, 4, 9), (12, 10, 15), (4, 8, 21), (2, 9, 14)])
def test_odds_match_icepool(sides, rank, target, rules):
    def scored(value):
        surges, last = divmod(value - 1, sides)
        return value, (last == 0 and (not surges or rules.surge_ones == "counted")) - surges

    def both(a, b):
        return min(a[0] + b[0] if rules.result == "sum" else max(a[0], b[0]), target), a[1] + b[1]

    # A die this deep has settled both the target and the 1s, so the cut-off changes nothing.
    die = icepool.d(sides).explode(depth=max(rank, target // sides) + 2).map(scored)
    pool = reduce(lambda a, b: icepool.map(both, a, b, star=False), [die] * (rank + 1))
    won = pool.map(lambda total, ones: total >= target and 2 * ones <= rank + 1, star=True)
    odds = wot.check_odds(die=sides, rank=rank, target=target, rules=rules)
    assert odds.success.exact == won.probability(True)


@EVERY_RULE
@pytest.mark.parametrize(("bonus", "against_bonus"), [(0, 0), (-3, 2), (1, -4)])
def test_opposed_odds_match_the_resisters_every_roll(bonus, against_bonus, rules):
    actor = {"die": 6, "rank": 2, "bonus": bonus, "rules": rules}
    targets = {}
    for check, chance in every_check(2, 2, rules, 3):
        targets[0] = targets.get(0, 0) + chance * check.failed_on_ones
    # The resister's other results, from odds that are themselves checked against enumeration.
    reach = [wot.check_odds(die=2, rank=2, target=t, rules=rules).success.exact for t in range(1, 140)]
    for result in range(1, len(reach)):
        total = result + against_bonus
        targets[total] = targets.get(total, 0) + reach[result - 1] - reach[result]
    expected = sum(p * wot.check_odds(**actor, target=t).success.exact for t, p in targets.items())
    found = wot.opposed_odds(**actor, against_die=2, against_rank=2, against_bonus=against_bonus).success
    assert abs(found.value - expected) <= found.error <= 1e-12


@EVERY_RULE
def test_opposed_odds_match_enumeration_through_the_roller(rules):
    actors, resisters = list(every_check(4, 0, rules, 22)), list(every_check(6, 0, rules, 17))
    expected = sum(p * q for a, p in actors for r, q in resisters if oppose(a, r).succeeded)
    found = wot.opposed_odds(die=4, against_die=6, rules=rules).success
    assert found.value == pytest.approx(expected, abs=found.error)


# From gist.github.com/dmdavis/5304503.
@pytest.mark.parametrize(
    ("die", "target", "chance"),
    [(4, 6, 0.1875), (6, 8, 0.138888889), (8, 10, 0.109375), (12, 15, 0.069444444)],
)
def test_one_die_reaches_a_target(die, target, chance):
    assert wot.check_odds(die=die, target=target).success.value == pytest.approx(chance, abs=1e-9)


# From github.com/kapachg/exploding_dice_stats.
@pytest.mark.parametrize(("target", "percent"), [(4, 75.00), (6, 30.56), (8, 25.85), (10, 15.97)])
def test_two_d6_reach_a_target(target, percent):
    assert round(wot.check_odds(die=6, rank=1, target=target).success.value * 100, 2) == percent


@pytest.mark.parametrize(
    ("die", "rank", "fractions"),
    [
        (6, 2, ["149/216", "13/216", "1/216"]),
        (8, 4, ["251637/262144", "3163/262144", "1/32768"]),
        (2, 2, ["37/64", "1/8", "1/8"]),
    ],
)
def test_the_full_rule_gives_the_known_fractions(die, rank, fractions):
    assert [chance.fraction() for chance in wot.check_odds(die=die, rank=rank)] == fractions


def test_a_d4_beats_a_d6_at_target_six():
    assert wot.check_odds(die=4, target=6).success.value > wot.check_odds(die=6, target=6).success.value


def test_three_d6_fail_on_ones_more_often_than_two():
    two, three = (wot.check_odds(die=6, rank=rank).failed_on_ones.value for rank in (1, 2))
    assert three > two


def test_a_march_needs_every_extra_hours_roll():
    assert wot.march_odds(endurance=6, hours=8).exact == 1
    assert wot.march_odds(endurance=6, hours=11).exact == Fraction(5 * 5 * 4, 6**3)
    assert wot.march_odds(endurance=6, hours=7, forced=True, rules={"march_base": 3}).exact == Fraction(1, 2)
