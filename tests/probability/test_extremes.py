"""Very many dice: with one face their weights hide the cost, and with more their fractions are vast."""

import pytest

from tablewright import odds
from tablewright.errors import LimitError


@pytest.mark.parametrize(("dice", "total"), [("100000d1dl", 99_999), ("90000d2min2kl50000", 100_000)])
def test_keeping_some_is_answered_at_once(dice, total):
    chances = odds(dice)
    assert (chances.at_least(total).exact, chances.at_most(total).exact) == (1, 1)


def test_counting_those_kept_is_priced():
    with pytest.raises(LimitError):
        odds("100000d1kh500>=1")


def test_a_chance_can_be_shown_however_long_its_fraction():
    assert repr(odds("999d100000<3").at_least(2)).startswith("Chance(value=0.000")
    assert repr(odds("1d2").at_least(2)) == "Chance(value=0.5, exact=Fraction(1, 2), error=0.0)"
    assert repr(odds("1d2").at_least(1)) == "Chance(value=1.0, exact=Fraction(1, 1), error=0.0)"
