"""Reading the dice, ranks, targets and bonuses that callers give, and their limits."""

import re

from tablewright.errors import InputError, quoted, unknown, whole_number

DICE = (2, 4, 6, 8, 10, 12, 20)
TARGETS = {"easy": 3, "fair": 5, "hard": 7, "daunting": 9, "heroic": 11}
# Far above real play, and low enough that any odds within them take about a second at most.
MOST_RANK = 50
MOST_NUMBER = 1_000
MOST_HOURS = 24

_SIDES: dict[object, int] = {name: sides for sides in DICE for name in (sides, f"{sides}", f"d{sides}")}


def read_die(die: int | str, name: str = "The die") -> int:
    key = die.strip().lower() if isinstance(die, str) else die
    if isinstance(key, int | str) and key in _SIDES:
        return _SIDES[key]
    hint = "Choose from: " + ", ".join(f"d{sides}" for sides in DICE) + "."
    if isinstance(key, str) and (pool := re.fullmatch(r"([1-9][0-9]?)(d[0-9]+)", key)) and pool[2] in _SIDES:
        hint = f"Give {pool[2]} alone; rank {int(pool[1]) - 1} rolls {key}."
    raise InputError(f"{name} must be an attribute die, not {quoted(die)}.", hint)


def read_rank(rank: int, name: str = "The rank") -> int:
    return whole_number(name, rank, 0, MOST_RANK)


def read_bonus(bonus: int, name: str = "The bonus") -> int:
    return whole_number(name, bonus, -MOST_NUMBER, MOST_NUMBER)


def read_hours(hours: int) -> int:
    return whole_number("The hours of a day's march", hours, 0, MOST_HOURS)


def read_target(target: int | str) -> int:
    if isinstance(target, str):
        word = target.strip().lower().replace("−", "-")
        if word in TARGETS:
            return TARGETS[word]
        if not re.fullmatch(r"[-+]?[0-9]{1,40}", word):
            raise unknown("target", target, TARGETS)
        target = int(word)
    return whole_number("The target", target, -MOST_NUMBER, MOST_NUMBER)
