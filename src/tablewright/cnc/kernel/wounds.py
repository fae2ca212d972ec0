"""cnc/play/wounds.py over tables."""

from tablewright.cnc import maths
from tablewright.core.kernel.effects import lift
from tablewright.core.kernel.field import fall, rise
from tablewright.core.kernel.jit import Row, Tables, cold, hot
from tablewright.core.kernel.planning import NONE


@hot
def note_death(t: Tables, fighter: Row) -> None:
    fighter.dead = maths.is_dead(fighter.health, fighter.monster != 0, t.run[0].death_at)
    t.run[0].bleeding |= is_bleeding(fighter)


@hot
def is_bleeding(fighter: Row) -> bool:
    return bool(maths.bleeds(fighter.health, fighter.aided != 0) & (fighter.dead == 0))


@cold
def _through_effects(t: Tables, who: int, amount: int) -> int:
    for place in range(t.fighters[who].effects):
        soaked = min(t.effects[who, place].temporary, amount)
        t.effects[who, place].temporary -= soaked
        amount -= soaked
    for place in range(t.fighters[who].effects - 1, -1, -1):
        if t.kinds[t.effects[who, place].kind].woken:
            lift(t, who, place)
    return amount


@hot
def hurt(t: Tables, who: int, amount: int) -> None:
    """`amount` is at least 1."""
    fighter = t.fighters[who]
    left = _through_effects(t, who, amount) if fighter.effects else amount
    fighter.health -= left
    fighter.aided &= left == 0
    fighter.casting = NONE
    if fighter.health <= 0:
        note_death(t, fighter)
        if fighter.up:
            fall(t, who)


@cold
def heal(t: Tables, who: int, amount: int) -> None:
    fighter = t.fighters[who]
    fighter.health = maths.healed(fighter.health, fighter.most, amount)
    if fighter.health <= 0:
        fighter.aided |= amount > 0
        return
    fighter.aided = 0
    if not fighter.up:
        rise(t, who)


@cold
def bleed(t: Tables, first: int, last: int) -> None:
    for who in range(first, last):
        fighter = t.fighters[who]
        if is_bleeding(fighter):
            fighter.health -= 1
            note_death(t, fighter)
