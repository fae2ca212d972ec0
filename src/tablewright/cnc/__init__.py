"""Castles & Crusades."""

from typing import TYPE_CHECKING

from tablewright.cnc.rolls.attacks import Attack, attack, attack_odds
from tablewright.cnc.rolls.checks import Check, check, check_odds, save, save_odds
from tablewright.cnc.rolls.initiative import Initiative, Participant, roll_initiative
from tablewright.cnc.rules import HouseRules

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
    "roll_initiative",
    "save",
    "save_odds",
]


def __getattr__(name: str) -> "type[Sheet]":
    # Sheets need pydantic, which is too slow to import for a single roll.
    if name == "Sheet":
        from tablewright.cnc.sheets.sheet import Sheet

        return Sheet
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
