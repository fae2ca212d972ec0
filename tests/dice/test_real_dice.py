import pickle

import pytest

from tablewright import roll
from tablewright.errors import DiceNeededError, InputError, LimitError


@pytest.mark.parametrize("rolled", ["8+5,3", "13,3", "8 + 5; 3", "13 3", [13, 3], ("8+5", 3)])
def test_ways_to_type_a_surge(rolled):
    assert str(roll("2d8!!", rolled=rolled)) == "2d8!! (8+5=13, 3) = 16"


def test_question_mark_is_rolled_for_you():
    assert roll("2d20", rolled="7,?", seed=4).total == 7 + roll("d20", seed=4).total
    assert roll("d8!!", rolled="8+?", seed=4).total == 8 + roll("d8!!", seed=4).total


@pytest.mark.parametrize(
    ("text", "rolled", "words"),
    [
        ("d6", "7", "cannot show"),
        ("d6", "0", "cannot show"),
        ("dF", "2", "cannot show"),
        ("d6", "3,4", "Too many"),
        ("d6!", "5+1", "not rolled again"),
        ("d6", "six", "Cannot read"),
    ],
)
def test_refused(text, rolled, words):
    with pytest.raises(InputError, match=words):
        roll(text, rolled=rolled)


@pytest.mark.parametrize(
    ("text", "rolled", "needed"),
    [("3d6", "4", (2, 6, None)), ("2d8!!", "3,8", (1, 8, 1)), ("d8!!", "16", (1, 8, 0))],
)
def test_missing_dice_are_named(text, rolled, needed):
    with pytest.raises(DiceNeededError) as caught:
        roll(text, rolled=rolled)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.count, error.sides, error.entry) == needed
    assert error.purpose == roll(text).notation


def test_typed_totals_cannot_stand_for_millions_of_rolls():
    with pytest.raises(LimitError):
        roll("10000d6!", rolled=[5999] * 10_000)
