"""Gaining a level."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tablewright.cnc.rolls.d20 import pool_of
from tablewright.cnc.sheets.tables import LAST_HIT_DIE
from tablewright.core.ruling import Ruling, modifiers, total_of
from tablewright.dice.sources import Dice
from tablewright.errors import InputError, quoted

if TYPE_CHECKING:
    from tablewright.cnc.sheets.sheet import Sheet


def level_up(sheet: "Sheet", dice: Dice) -> tuple["Sheet", Ruling]:
    if not (old := sheet.derived).class_name:
        raise InputError(f"{quoted(sheet.name)} has no class to advance in.", "Give the sheet a class.")
    calling, level = old.tables.classes[old.class_name], old.level + 1
    changes: dict[str, object] = {"level": level}
    ruling = Ruling(rolled=f"a fixed {calling.hp_after}", total=calling.hp_after)
    notes = []
    if level <= LAST_HIT_DIE:
        face, parts = (
            dice.roll(calling.hit_die, "hit points"),
            modifiers(("Constitution", old.modifiers["con"])),
        )
        total = face + total_of(parts)
        ruling = Ruling(
            rolled=f"d{calling.hit_die} {face}",
            pools=pool_of(calling.hit_die, face),
            modifiers=parts,
            total=total,
        )
        if total < 1:
            notes.append("A level gives at least 1 hp.")
        if sheet.hit_rolls:
            changes["hit_rolls"] = (*sheet.hit_rolls, face)
    gain = max(ruling.total or 0, 1)
    if sheet.hp:
        changes["hp"] = [hp + gain for hp in sheet.hp]
    elif not sheet.hit_rolls:
        notes.append("The sheet has no hp or hit_rolls, so all its hit points are still to be rolled.")
    new = sheet.changed(**changes)
    if sheet.xp is not None and sheet.xp < calling.xp_for(level):
        notes.append(f"Level {level} needs {calling.xp_for(level):,} experience; the sheet has {sheet.xp:,}.")
    if new.derived.bth != old.bth:
        notes.append(f"The bonus to hit is now {new.derived.bth:+}.")
    if gained := [each.name for each in new.derived.abilities if each not in old.abilities]:
        notes.append(f"New: {', '.join(gained)}.")
    if new.derived.spell_slots != old.spell_slots:
        notes.append(f"Spells a day, from level 0: {' '.join(map(str, new.derived.spell_slots))}.")
    return new, replace(
        ruling, title=f"{sheet.name} reaches level {level}", outcome=f"+{gain} hp", notes=tuple(notes)
    )
