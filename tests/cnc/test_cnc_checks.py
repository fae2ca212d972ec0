from fractions import Fraction
from itertools import product

import pytest

from tablewright import cnc
from tablewright.cnc import maths
from tablewright.errors import InputError

RANGER = {"score": 15, "prime": True, "level": 3, "challenge": 3}


def test_the_modifier_table():
    bands = [
        (1, 1),
        (2, 3),
        (4, 5),
        (6, 8),
        (9, 12),
        (13, 15),
        (16, 17),
        (18, 19),
        (20, 21),
        (22, 23),
        (24, 25),
    ]
    for modifier, (low, high) in enumerate(bands, -4):
        assert {maths.attribute_modifier(score) for score in range(low, high + 1)} == {modifier}


def test_the_ranger_tracks_the_kobolds():
    assert str(cnc.check(**RANGER, attribute="wis", rolled=13)) == (
        "d20 13 + level 3 + Wisdom 1 = 17 against 15 (prime 12 + challenge 3): success (a 50% chance)"
    )


def test_the_rogue_climbs():
    result = cnc.check(score=16, prime=True, level=2, challenge=3, ability="own", rolled=12)
    assert (result.total, result.challenge_class, result.outcome) == (16, 15, "success")


@pytest.mark.parametrize(
    ("score", "prime", "fails"), [(18, True, 40), (10, True, 55), (18, False, 70), (10, False, 85)]
)
def test_level_10_saves_against_a_level_10_caster(score, prime, fails):
    odds = cnc.save_odds("arcane", score=score, prime=prime, level=10, challenge=10)
    assert 1 - odds.success.exact == Fraction(fails, 100)


@pytest.mark.parametrize(("ties", "outcome"), [("succeed", "success"), ("fail", "failure")])
def test_a_tie_names_its_rule(ties, outcome):
    result = cnc.check(**RANGER, rolled=11, rules={"check_ties": ties})
    assert result.outcome == outcome
    assert f"check_ties={ties}" in str(result)


@pytest.mark.parametrize("naturals", ["none", "attacks", "all"])
def test_naturals_decide_checks_only_under_all(naturals):
    top = cnc.check(challenge=20, rolled=20, rules={"naturals": naturals})
    bottom = cnc.check(bonus=30, rolled=1, rules={"naturals": naturals})
    assert top.succeeded == (not bottom.succeeded) == ("naturals=" in str(top)) == (naturals == "all")


@pytest.mark.parametrize(("rule", "general"), [("unless_other_class", 15), ("class_only", 10)])
def test_level_counts_for_saves_and_own_abilities_and_never_for_another_class(rule, general):
    options = {"level": 5, "rolled": 10, "rules": {"level_bonus": rule}}
    totals = [cnc.check(ability=ability, **options).total for ability in ("general", "own", "other")]
    assert totals == [general, 15, 10]
    assert cnc.save("fear", **options).total == 15


def test_bases_racial_bonus_and_a_negative_challenge():
    result = cnc.check(racial=2, bonus=-1, challenge=-2, rolled=10, rules={"secondary_base": 15})
    assert str(result).startswith("d20 10 + racial 2 - bonus 1 = 11 against 13 (secondary 15 - challenge 2)")


@pytest.mark.parametrize(
    ("attribute", "kinds"),
    [
        ("Strength", "paralysis constriction"),
        ("Dexterity", "breath-weapon traps"),
        ("Constitution", "disease energy_drain Poison"),
        ("Intelligence", "arcane illusion"),
        ("Wisdom", "divine confusion gaze petrification polymorph"),
        ("Charisma", "death charm fear"),
    ],
)
def test_each_kind_of_save_has_its_attribute(attribute, kinds):
    assert {cnc.save(kind, seed=1).title.split()[0] for kind in kinds.split()} == {attribute}


def test_a_spells_own_save_replaces_the_default():
    assert cnc.save("arcane", attribute="dex", seed=1).title == "Dexterity save against arcane magic"


def test_odds_match_every_face_under_every_house_rule():
    for ties, naturals, level_bonus, base, prime, challenge in product(
        ("succeed", "fail"),
        ("none", "attacks", "all"),
        ("unless_other_class", "class_only"),
        (12, 15),
        (True, False),
        (-20, 0, 7, 30),
    ):
        rules = cnc.HouseRules(
            check_ties=ties,
            naturals=naturals,
            level_bonus=level_bonus,
            prime_base=base,
            secondary_base=base + 6,
        )
        options = {"score": 16, "level": 3, "prime": prime, "challenge": challenge, "rules": rules}
        results = [cnc.check(**options, rolled=face) for face in range(1, 21)]
        counted = Fraction(sum(result.succeeded for result in results), 20)
        assert cnc.check_odds(**options).success.exact == results[0].chance.exact == counted


@pytest.mark.parametrize(
    "options",
    [
        {"score": 0},
        {"score": 26},
        {"level": -1},
        {"challenge": "3"},
        {"prime": "wis"},
        {"attribute": "luck"},
        {"ability": "mine"},
        {"rolled": 21},
        {"rolled": "3,4"},
    ],
)
def test_bad_input_is_refused(options):
    with pytest.raises(InputError):
        cnc.check(**options)
