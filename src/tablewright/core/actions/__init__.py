"""The actions that are the same in both games."""

from tablewright.core.action import Action
from tablewright.core.actions import fighting, general, roster

SHARED: tuple[type[Action], ...] = (*roster.ACTIONS, *fighting.ACTIONS, *general.ACTIONS)
