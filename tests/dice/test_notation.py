import pytest

from tablewright import Limits, roll
from tablewright.dice.notation import parse
from tablewright.errors import InputError, LimitError, NotationError

# fmt: off
TOTALS = [
    ("3d6", "1,2,3", 6), ("d20", "20", 20), ("0d6", "", 0), ("d%", "100", 100), ("4dF", "-1,0,1,1", 1),
    ("2D6", "3,4", 7), ("2W6", "3,4", 7), ("1d20−2", "1", -1), ("3d6×10", "1,2,3", 60), ("d6÷2", "5", 2),
    ("1 d 6 + 2", "3", 5), ("2+3*4", "", 14), ("(2+3)*4", "", 20), ("-7/2", "", -4), ("7//2", "", 3),
    ("1d1/49*49", "1", 0), ("49/49*49", "", 49), ("-1d4", "3", -3), ("(1d4)d6", "2,5,6", 11),
    ("1d6-1d6", "1,6", -5), ("4d6kh3", "6,2,5,1", 13), ("4d6k3", "6,2,5,1", 13), ("4d6kl1", "6,2,5,1", 1),
    ("4d6dl1", "6,2,5,1", 13), ("4d6d1", "6,2,5,1", 13), ("4d6dh1", "6,2,5,1", 8), ("4d6kh", "6,2,5,1", 6),
    ("4d6kh3kl2", "6,2,5,1", 7), ("2d6kh5", "6,2", 8), ("2d6dl5", "6,2", 0),
    ("1d6!", "6+6+1", 13), ("1d6x", "6+1", 7), ("1d6!5", "5+6", 11), ("1d6!>=5", "5+6+2", 13),
    ("2d6!kh1", "6+3,4", 6), ("2d6!!kh1", "6+3,4", 9),
    ("2d6kh1!", "6+3,4", 9), ("1d6!o", "6+6", 12), ("1d4xo", "4+4", 8), ("1d6!p", "6+6+1", 11),
    ("1d6r1", "1,1,4", 4), ("1d6rr1", "1,1,4", 4), ("1d6r<3", "2,1,3", 3), ("1d6r1r2", "2,1,2,5", 5),
    ("1d6ro1", "1,1", 1), ("1d6r1!", "6+1,4", 10), ("1d6!r1", "6+1,4", 10),
    ("2d6min3", "1,5", 8), ("2d6mi3", "1,5", 8), ("2d6max3", "1,5", 4), ("2d6ma3", "1,5", 4),
    ("3d10>=8", "8,7,10", 2), ("3d10cs>=8", "8,7,10", 2), ("3d10>8", "8,7,10", 1), ("3d10<8", "8,7,10", 1),
    ("2d10cs>=8!>=9", "9+8,3", 2), ("1d10>=8 + 1d10>=8", "8,9", 2),
    ("1d20+5>=15", "10", 1), ("1d20+5>=15", "9", 0), ("5+1d20>=15", "10", 1), ("2d6 >= 6", "3,3", 1),
    ("(2d6)>6", "3,3", 0), ("{1d8!!,1d6!!}kh1", "7,6+2", 8), ("d20adv", "4,17", 17), ("d20 dis", "4,17", 4),
    ("3d8x10", "1,2,3", 60),
]
REFUSED = [
    ("3d6>=10", "3d6 >= 10"), ("2d6x2", "2d6*2 to multiply, or 2d6!2"), ("1d10x10", "1d10*10"),
    ("d1!", "never stop"), ("1d6r<7", "never stop"), ("1d6r1!>=2", "never stop"), ("d0", "0 sides"),
    ("1d6/0", "zero"), ("(-3)d6", "negative"), ("1d20 please", "1d20 # please"), ("1 0", "operator"),
    ("", "nothing"), ("1d6+", "too soon"), ("(1d6", "never closed"), ("1d6[fire", "never closed"),
    ("1.5", "whole"), ("2d6 d8", "Put +"), ("1d20>1d6", "space"), ("1d6x>6", "no such face"),
    ("9" * 16, "too long"),
]
# fmt: on


@pytest.mark.parametrize(("text", "rolled", "total"), TOTALS)
def test_total(text, rolled, total):
    assert roll(text, rolled=rolled).total == total


@pytest.mark.parametrize(("text", "words"), REFUSED)
def test_refused_with_a_position_and_a_fix(text, words):
    with pytest.raises(NotationError) as caught:
        parse(text)
    assert words in str(caught.value)
    assert caught.value.hint
    assert 0 <= caught.value.position <= len(text)


def test_position_is_the_start_of_the_word():
    with pytest.raises(NotationError, match="position 6"):
        parse("1d20 damage")


@pytest.mark.parametrize(("text", "words"), [("6/(1d2-1)", "zero"), ("(1d2-2)d6", "negative")])
def test_errors_that_depend_on_the_dice(text, words):
    with pytest.raises(InputError, match=words):
        roll(text, rolled="1")


@pytest.mark.parametrize(
    ("text", "reading"), [("d20adv", "2d20kh1"), ("4W6d1", "4d6dl1"), ("4dFr=-1", "4dFr=-1")]
)
def test_reading(text, reading):
    assert roll(text).notation == reading


@pytest.mark.parametrize(
    ("text", "words"), [("6d10>=8", "Counted"), ("2d6 >= 6", "Compared"), ("2d6!kh1", "2d6!!kh1")]
)
def test_notes(text, words):
    assert words in roll(text).notes[0]


def test_labels_and_comment_come_back():
    result = roll("2d6[Fire] + 1 # Listen − hard")
    assert (result.labels, result.comment) == (("Fire",), "Listen − hard")


@pytest.mark.parametrize(
    "text",
    ["(" * 500 + "1" + ")" * 500, "(" * 33 + "1" + ")" * 33, "9" * 5000, "100001d6", "(1000d1000)d6",
     "d1000000r<1000000", "999999999*999999999"],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_past_a_limit(text):
    with pytest.raises(LimitError):
        parse(text)


def test_well_above_real_play():
    assert len(roll("10000d6").pools[0].dice) == 10_000
    assert roll("(" * 32 + "1" + ")" * 32).total == 1
    assert roll("+".join("1" * 500)).total == 500


@pytest.mark.parametrize("limits", [Limits(dice=9), Limits(length=5), Limits(nesting=0)])
def test_limits_can_be_lowered(limits):
    roll("(10d6)")
    with pytest.raises(LimitError):
        roll("(10d6)", limits=limits)


def test_limits_cannot_be_raised():
    with pytest.raises(InputError, match="lowered"):
        roll("1d6", limits=Limits(nesting=1000))
