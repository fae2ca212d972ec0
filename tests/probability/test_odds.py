from fractions import Fraction as F

import icepool
import pytest
from brute import enumerate_faces
from hypothesis import given, settings
from hypothesis import strategies as st

from tablewright import Limits, TablewrightError, odds, roll
from tablewright.errors import InputError, LimitError


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("2d20k1", F(553, 40)),
        ("4d6kh3", F(15869, 1296)),
        ("1d6!", F(21, 5)),
        ("1d6!p", 4),
        ("2d6!kh1", F(161, 36)),
        ("2d6kh1!", F(259, 45)),
        ("2d6!!kh1", F(29, 5)),
        ("{1d6!!,1d6!!}kh1", F(29, 5)),
        ("6d4xo", F(75, 4)),
        ("5d10cs>=8!>=9", F(15, 8)),
        ("2d6ro<3", F(25, 3)),
        ("1000d6", 3500),
        ("1d6!-1d6!", 0),
        ("(1d4!)d6*2", F(70, 3)),
    ],
)
def test_known_means(text, mean):
    assert odds(text).mean.exact == mean


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("1d6-1d6", -5, 5),
        ("6d4xo", 6, 48),
        ("1d20−2", -1, 18),
        ("1d1/49*49", 0, 0),
        ("49/49*49", 49, 49),
        ("1d6!", 1, None),
        ("5-1d6!", None, 4),
        ("2d6!kh1", 1, 6),
        ("1d6!!max9", 1, 9),
        ("3d6*1000000", 3_000_000, 18_000_000),
    ],
)
def test_known_ranges(text, low, high):
    assert (odds(text).min, odds(text).max) == (low, high)


def test_known_chances():
    assert odds("1d6-1d6").exactly(0).exact == F(1, 6)
    assert odds("{1d8!!,1d6!!}kh1").at_least(4).exact == F(13, 16)


def test_open_ended_dice_are_never_cut_off():
    assert odds("1d6!").at_least(61).exact == F(1, 6**10)
    assert odds("1d6!").at_least(6001).exact == F(1, 6**1000)
    assert odds("1d6! >= 601").mean.exact == F(1, 6**100)


@pytest.mark.parametrize("text", ["20d6!", "1d6!+1d1000", "1d20-2d6!", "4d6!dl1", "5d8!!kh2", "1d6!/2"])
def test_listed_totals_and_remainder_make_exactly_one(text):
    result = odds(text)
    assert sum(chance.exact for chance in result.outcomes().values()) + result.remainder.exact == 1
    assert 0 < result.remainder.value <= 1e-12


def test_what_is_not_exact_carries_its_bound():
    chance = odds("1d6!-1d6!").exactly(0)
    assert chance.exact is None
    assert abs(chance.value - 1 / 7) <= chance.error <= 1e-12


def agrees_with_the_roller(text, depth):
    result = odds(text)
    chances, left = enumerate_faces(lambda dice: roll(text, dice=dice).total, depth)
    listed = result.outcomes()
    if not left:
        assert {total: chance.exact for total, chance in listed.items()} == chances
    for total in chances.keys() | listed.keys():
        value = listed[total].value if total in listed else 0
        assert -1e-11 <= value - chances.get(total, 0) <= left + 1e-11
    assert result.mean.value == pytest.approx(sum(t * p for t, p in result.values().items()), abs=1e-7)
    assert result.mean.error <= 1e-12
    middle = sorted(listed)[len(listed) // 3]
    beyond = sum(chance.value for total, chance in listed.items() if total >= middle)
    assert result.at_least(middle).value == pytest.approx(beyond, abs=1e-11)


@pytest.mark.parametrize(
    "text",
    [
        *["5d4dl1dh1", "4dFkh2", "4d4kl2", "3d4min2kh2max3", "3d4kh2ro1", "3d4kh2ro1kh1", "3d4!okh2", "0d6"],
        *["(1d3)d4kh2", "{1d4,2d3,1d6}dl1", "{1d4,2d3,1d6,1d2}kh2", "{1d4,1d3,1d6}dl1dh1", "1d6/1d3-1d4*2"],
        *["2d4!", "2d4!p", "3d4!kh2", "2d4!dl1", "2d4!kl1", "2d4!>=3kh2", "2d4!pkh2", "3d4!!kl2", "2d4r1!"],
        *["2d4!r1", "2d4!!cs>=6", "3d4!kh2cs>=3", "{1d4!!+1,1d3!,4}kh2", "{1d4!,3}kl1", "8/1d4!", "(1d3!)d2"],
        *["1d4! > 1d3!", "2d4 = 5", "1d4!*1d3", "-7/1d4!", "{-1d4!,1d3}kh1", "2d4!1kh1"],
    ],
)
def test_odds_agree_with_the_roller(text):
    agrees_with_the_roller(text, 8)


MODIFIERS = [
    "kh2",
    "kl1",
    "dl1",
    "dh1",
    "!",
    "!!",
    "!o",
    "!p",
    "!!>=3",
    "r1",
    "ro<3",
    "min2",
    "max3",
    "cs>=3",
]


@settings(max_examples=150)
@given(st.integers(1, 3), st.lists(st.sampled_from(MODIFIERS), max_size=3))
def test_any_order_of_modifiers_agrees_with_the_roller(count, modifiers):
    text = f"{count}d4" + " ".join(modifiers)
    try:
        odds(text)
    except TablewrightError as error:
        assert error.code in ("notation", "limit")
    else:
        agrees_with_the_roller(text, 6)


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("30d6", lambda: 30 @ icepool.d6),
        ("20d10kh10", lambda: icepool.d10.highest(20, 10)),
        ("9d8kl4", lambda: icepool.d8.lowest(9, 4)),
        ("7d6dl2dh2", lambda: icepool.d6.middle(7, 3)),
        ("4d6r1kh3", lambda: icepool.d6.reroll([1], depth="inf").highest(4, 3)),
        ("1d20*1d6/1d4", lambda: icepool.d20 * icepool.d6 // icepool.d4),
    ],
)
def test_odds_agree_with_icepool(text, peer):
    die = peer()
    assert {t: c.exact for t, c in odds(text).outcomes().items()} == {t: die.probability(t) for t in die}


def test_exploding_dice_agree_with_icepool_below_its_cut_off():
    assert odds("5d6!").at_least(30).exact == (5 @ icepool.d6.explode(depth=6)).probability(">=", 30)


@pytest.mark.parametrize("text", ["1d6/(1d3-1)", "(1d4-2)d6"])
def test_what_could_go_wrong_is_refused(text):
    with pytest.raises(InputError, match=r"zero|negative"):
        odds(text)


@pytest.mark.parametrize(
    "text", ["1000d100+1000d99", "1d1000000000", "9000d20kh4000", "1d9999*1d9999", "9000d6!"]
)
def test_costly_odds_are_refused(text):
    with pytest.raises(LimitError):
        odds(text)


def test_limits_sit_above_real_play_and_can_be_lowered():
    assert odds("100d20kh50").max == 1000
    assert odds("10d10!kh5").max == 50
    assert odds("10d10!!kh5").mean.exact
    with pytest.raises(LimitError):
        odds("100d20kh50", limits=Limits(odds_cost=1_000_000))
