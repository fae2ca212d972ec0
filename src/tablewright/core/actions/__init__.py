"""The actions that are the same in both games."""

from tablewright.core.actions import fighting, general, roster
from tablewright.core.play.action import Action

SHARED: tuple[type[Action], ...] = (*roster.ACTIONS, *fighting.ACTIONS, *general.ACTIONS)
