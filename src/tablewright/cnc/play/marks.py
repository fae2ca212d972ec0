"""The marks that this game keeps on the world, characters and effects, as an import must find them."""

from typing import Annotated, Any

from pydantic import Field

from tablewright.cnc.sheets.tables import Spell
from tablewright.core.model import Model

# Far beyond any game, and within the simulator's 64 bits.
_Count = Annotated[int, Field(strict=True, ge=0, le=10**18)]
# A mark may be absent, but one that is found is taken not to be null.
_ABSENT: Any = None


class _Casting(Model):
    name: str
    spell: Spell
    targets: list[_Count]
    rounds: _Count


class Marks(Model):
    model_config = Model.model_config | {"extra": "ignore"}

    casting: _Casting = _ABSENT
    #: The clock's reading when a crossbow can shoot again.
    loaded_at: _Count = _ABSENT
    temporary_hp: _Count = _ABSENT
    condition: str = _ABSENT
    #: What beaten foes were worth when they left the campaign, until it is shared out.
    xp_owed: _Count = _ABSENT
