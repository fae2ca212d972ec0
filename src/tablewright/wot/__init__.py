"""The fan-made Wheel of Time RPG."""

from tablewright.wot.chances import check_odds, march_odds, opposed_odds
from tablewright.wot.checks import Check, check, opposed
from tablewright.wot.moving import march, pace, run, sprint
from tablewright.wot.rules import HouseRules

__all__ = [
    "Check",
    "HouseRules",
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
