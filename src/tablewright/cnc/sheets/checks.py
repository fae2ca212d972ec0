"""Checks and saves with their numbers taken from a sheet."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tablewright.cnc.rolls.checks import Check, CheckOdds, check_chance, roll_check
from tablewright.cnc.rules import HouseRules, Rules
from tablewright.core.ruling import modifiers
from tablewright.dice.sources import Dice, Rolled, dice_from
from tablewright.errors import InputError, whole_number

if TYPE_CHECKING:
    from tablewright.cnc.sheets.derived import Test
    from tablewright.cnc.sheets.sheet import Sheet


def sheet_check(
    sheet: "Sheet",
    name: str,
    *,
    challenge: int = 0,
    bonus: int = 0,
    tags: Iterable[str] = (),
    save: bool = False,
    rules: Rules = None,
    seed: int | None = None,
    rolled: Rolled | None = None,
    dice: Dice | None = None,
) -> Check:
    """`name` is an attribute, an ability or a kind of save. `tags` are circumstances, such as "evil"."""
    house, source = HouseRules.of(rules), dice_from(seed, rolled, dice)
    test = _test(sheet, name, bonus, tags, save, house)
    result = roll_check(
        test.modifiers, test.prime, challenge, house, source, title=f"{sheet.name}, {test.title}"
    )
    if rolled is not None:
        source.finish()
    return result


def sheet_check_odds(
    sheet: "Sheet",
    name: str,
    *,
    challenge: int = 0,
    bonus: int = 0,
    tags: Iterable[str] = (),
    save: bool = False,
    rules: Rules = None,
) -> CheckOdds:
    house = HouseRules.of(rules)
    test = _test(sheet, name, bonus, tags, save, house)
    return CheckOdds(check_chance(test.modifiers, test.prime, challenge, house))


def _test(
    sheet: "Sheet", name: str, bonus: int, tags: Iterable[str], save: bool, rules: HouseRules
) -> "Test":
    if getattr(sheet, "game", None) != "cnc":
        raise InputError("That is not a Castles & Crusades sheet.", 'It needs game = "cnc".')
    test = sheet.derived.test(name, rules, tags, save=save)
    return test._replace(modifiers=test.modifiers + modifiers(("bonus", whole_number("The bonus", bonus))))
