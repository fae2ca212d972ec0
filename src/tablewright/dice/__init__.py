"""Dice notation, rolling, and where the faces come from."""

from tablewright.dice.limits import Limits
from tablewright.dice.result import Die, Pool, Roll
from tablewright.dice.roller import roll
from tablewright.dice.sources import Dice, RealDice, SeededDice, SystemDice

__all__ = ["Dice", "Die", "Limits", "Pool", "RealDice", "Roll", "SeededDice", "SystemDice", "roll"]
