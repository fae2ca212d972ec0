"""The actions of Castles & Crusades."""

from tablewright.cnc.actions import attacking, casting, checking, moving, tending, upkeep
from tablewright.core.play.action import Action

ACTIONS: tuple[type[Action], ...] = (
    checking.Check,
    attacking.Attack,
    moving.Move,
    moving.Dodge,
    casting.Cast,
    checking.TurnUndead,
    *tending.ACTIONS,
    *upkeep.ACTIONS,
)
