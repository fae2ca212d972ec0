import pytest

from tablewright import RealDice, SeededDice, wot
from tablewright.dice.notation import parse
from tablewright.dice.roller import roll_expression
from tablewright.errors import DiceNeededError, InputError, LimitError
from tablewright.wot.rolls.checks import roll_check
from tablewright.wot.rolls.damage import surging


@pytest.mark.parametrize("rolled", ["8+5,3,1,1,2", "13,3,1,1,2"])
def test_a_top_face_surges_and_the_highest_die_is_the_result(rolled):
    check = wot.check(die="d8", rank=4, target=9, rolled=rolled)
    assert str(check) == "5d8: 8+5=13, 3, 1, 1, 2. Highest 13 against 9: success (a 48.7% chance)"
    assert (check.total, check.ones, check.surges, check.failed_on_ones) == (13, 2, 1, False)


@pytest.mark.parametrize(
    ("rolled", "outcome"),
    [
        ("1,1,1,5", "failure"),
        ("1,1,2,5", "success"),
        ("1,1,1,1,1,6+2", "failure"),
        ("1,1,1,1,1,6+6+2", "success"),
        ("1,1,1", "botch"),
        ("1", "botch"),
    ],
)
def test_a_majority_of_ones_fails_and_each_surge_cancels_one(rolled, outcome):
    check = wot.check(die=6, rank=rolled.count(","), rolled=rolled)
    assert (check.outcome, check.failed_on_ones) == (outcome, outcome != "success")


def test_a_one_that_ends_a_surge_counts_only_by_house_rule():
    asked = {"die": 6, "rank": 2, "rolled": "1,1,6+1"}
    assert wot.check(**asked).succeeded
    assert wot.check(**asked, rules={"surge_ones": "counted"}).outcome == "failure"


def test_the_result_is_the_sum_by_house_rule():
    assert wot.check(die=8, rank=2, rolled="8+5,3,1", rules={"result": "sum"}).total == 17


def test_a_modifier_can_meet_the_target_but_never_changes_the_ones():
    assert wot.check(die=6, bonus=1, rolled="4").succeeded
    assert not wot.check(die=6, bonus=-1, rolled="5").succeeded
    assert not wot.check(die=6, rank=2, bonus=20, rolled="1,1,5").succeeded


def test_targets_have_names():
    names = ["easy", "fair", "Hard", "daunting", "heroic"]
    assert [wot.check(die=6, target=name).target for name in names] == [3, 5, 7, 9, 11]


def test_an_opposed_tie_goes_to_the_actor():
    assert wot.opposed(die=8, against_die=6, rolled="4,4").succeeded
    assert not wot.opposed(die=8, against_die=6, against_bonus=1, rolled="4,4").succeeded


def test_a_resister_who_fails_on_ones_has_a_result_of_zero():
    check = wot.opposed(die=8, against_die=6, against_rank=2, against_bonus=3, rolled="2,1,1,5")
    assert (check.target, check.outcome) == (0, "success")
    assert wot.opposed(die=8, against_die=6, rolled="1,1").botched


def test_each_die_is_finished_before_the_next():
    faces = [face for die in wot.check(die=2, rank=9, seed=1).pools[0].dice for face in die.faces]
    assert faces == SeededDice(1).throw(len(faces), 2, "")


def test_too_few_dice_names_all_that_are_missing():
    with pytest.raises(DiceNeededError, match="3d8 are needed"):
        wot.check(die=8, rank=4, rolled="3,4")
    with pytest.raises(DiceNeededError, match=r"Die 2 is unfinished.*surge"):
        wot.check(die=8, rank=1, rolled="3,8")


def test_a_roll_with_no_target_leaves_the_dice_open():
    dice = RealDice("2,5")
    check = roll_check(6, 0, None, (), wot.HouseRules(), dice)
    assert (check.outcome, check.chance, dice.roll(6, "")) == ("success", None, 5)


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"die": 7}, "Choose from"),
        ({"die": [8]}, "Choose from"),
        ({"die": "5d8"}, "rank 4"),
        ({"rank": 51}, "0 to 50"),
        ({"target": "herioc"}, "heroic"),
        ({"target": 1001}, "1,000"),
        ({"bonus": 1.5}, "whole number"),
        ({"rolled": "3,4"}, "Too many"),
        ({"rules": {"free_actions": "move,drow"}}, "Did you mean"),
    ],
)
def test_bad_input_is_refused(bad, said):
    with pytest.raises(InputError, match=said):
        wot.check(**{"die": 8, **bad})


def test_damage_dice_surge_and_are_summed_whatever_the_ones():
    assert roll_expression(surging(parse("3d8+2")), RealDice("8+5,1,1"), "damage").total == 17


@pytest.mark.parametrize(
    ("written", "read"),
    [("2d6kh1", "2d6!!kh1"), ("1d6r1", "1d6r1!!"), ("1d6!+1d1", "1d6! + 1d1"), ("(1d4)*2", "(1d4!!) * 2")],
)
def test_surging_keeps_the_rest_of_an_expression(written, read):
    assert surging(parse(written)).reading == read


def test_damage_that_would_surge_for_ever_is_refused():
    with pytest.raises(LimitError):
        surging(parse("1d2r1"))
