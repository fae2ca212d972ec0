"""The marks that this game keeps on the world, characters and effects, as an import must find them."""

from tablewright.cnc.sheets.tables import Spell
from tablewright.core.model import Model
from tablewright.core.play.marks import ABSENT, Count, Partial


class _Casting(Model):
    name: str
    spell: Spell
    targets: list[Count]
    rounds: Count


class Marks(Partial):
    casting: _Casting = ABSENT
    #: The clock's reading when a crossbow can shoot again.
    loaded_at: Count = ABSENT
    temporary_hp: Count = ABSENT
    condition: str = ABSENT
    #: What beaten foes were worth when they left the campaign, until it is shared out.
    xp_owed: Count = ABSENT
    #: Seconds of unbroken rest, up to now.
    rested: Count = ABSENT
