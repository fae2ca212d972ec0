"""Castles & Crusades."""

from tablewright.cnc.attacks import Attack, attack, attack_odds
from tablewright.cnc.checks import Check, check, check_odds, save, save_odds
from tablewright.cnc.initiative import Initiative, Participant, roll_initiative
from tablewright.cnc.rules import HouseRules

__all__ = [
    "Attack",
    "Check",
    "HouseRules",
    "Initiative",
    "Participant",
    "attack",
    "attack_odds",
    "check",
    "check_odds",
    "roll_initiative",
    "save",
    "save_odds",
]
