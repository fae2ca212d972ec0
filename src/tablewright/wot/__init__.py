"""The fan-made Wheel of Time RPG."""

from typing import TYPE_CHECKING

from tablewright.wot.rolls.chances import check_odds, march_odds, opposed_odds
from tablewright.wot.rolls.checks import Check, check, opposed
from tablewright.wot.rolls.moving import march, pace, run, sprint
from tablewright.wot.rules import HouseRules

if TYPE_CHECKING:
    from tablewright.wot.sheets.sheet import Sheet

__all__ = [
    "Check",
    "HouseRules",
    "Sheet",
    "check",
    "check_odds",
    "march",
    "march_odds",
    "opposed",
    "opposed_odds",
    "pace",
    "run",
    "sprint",
]


def __getattr__(name: str) -> object:
    # Sheets need pydantic, which is too slow to load for a plain check.
    if name == "Sheet":
        from tablewright.wot.sheets.sheet import Sheet

        return Sheet
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
