"""Castles & Crusades."""

from typing import TYPE_CHECKING

from tablewright.cnc.rolls.attacks import Attack, attack, attack_odds
from tablewright.cnc.rolls.checks import Check, check, check_odds, save, save_odds
from tablewright.cnc.rolls.initiative import Initiative, Participant, roll_initiative
from tablewright.cnc.rules import HouseRules
from tablewright.cnc.sheets.advancing import level_up
from tablewright.cnc.sheets.checks import sheet_check, sheet_check_odds

if TYPE_CHECKING:
    from tablewright.cnc.sheets.sheet import Sheet

__all__ = [
    "Attack",
    "Check",
    "HouseRules",
    "Initiative",
    "Participant",
    "Sheet",
    "attack",
    "attack_odds",
    "check",
    "check_odds",
    "level_up",
    "roll_initiative",
    "save",
    "save_odds",
    "sheet_check",
    "sheet_check_odds",
]


def __getattr__(name: str) -> "type[Sheet]":
    # Sheets need pydantic, which is too slow to import for a single roll.
    if name == "Sheet":
        from tablewright.cnc.sheets.sheet import Sheet

        return Sheet
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
