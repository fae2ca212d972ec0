"""Dice with one face have tiny weights, which must not hide the cost of ranking many of them."""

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
