"""What is on a sheet that could matter in a fight, but that the tactics never play."""

from tablewright.cnc.play import blows
from tablewright.cnc.play.tactics import routine_worth
from tablewright.cnc.sheets.bonuses import Bonus
from tablewright.cnc.sheets.sheet import Sheet
from tablewright.cnc.sheets.tables import Ability
from tablewright.core.model import folded

# These need a position or a choice, and the tactics make neither.
_MANNERS = frozenset(map(folded, ("back attack", "sneak attack", "rear", "flank", "charge")))
# An ability that is a check is for use out of a fight, and any other for use in one, except for these.
_FIGHTING_CHECKS = frozenset(("turn undead", "deflect missiles", "intimidate"))
_PEACEFUL = frozenset(
    ("cant", "deerstalker", "slow fall", "fast healing", "woodland stride", "detect evil", "cure disease")
) | {"scent", "dancing lights", "ghost sound", "prestidigitation"}


def ignored(sheet: Sheet) -> list[str]:
    derived = sheet.derived
    tables = derived.tables
    origins = (tables.classes.get(derived.class_name or ""), tables.races.get(derived.race or ""))
    bonuses = [*sheet.bonuses, *(bonus for origin in origins if origin for bonus in origin.bonuses)]
    played = {folded(bonus.source) for bonus in bonuses if _is_played(bonus)}
    if sheet.specialization:
        played.add(folded("weapon specialization"))
    if derived.lay_on_hands:
        played.add(folded("lay on hands"))
    names = [each.name for each in derived.abilities if _is_for_fighting(each)]
    names += [each.source for each in sheet.bonuses if each.to != "check"]
    return [
        *(name for name in names if folded(name) not in played),
        *(f"{each.name} (spell)" for each in derived.spells if each.spell.kind == "modify"),
        *(f"{each.name} (potion)" for each in sheet.potions if not each.heals),
        *(f"{name} (attack)" for name in _spare_attacks(sheet)),
    ]


def _is_for_fighting(ability: Ability) -> bool:
    return ability.name in _FIGHTING_CHECKS if ability.attribute else ability.name not in _PEACEFUL


def _is_played(bonus: Bonus) -> bool:
    if bonus.to == "check":
        return "surprise" in bonus.when
    only_by_choice = bool(bonus.when) and _MANNERS.issuperset(map(folded, bonus.when))
    return not only_by_choice and _MANNERS.isdisjoint(map(folded, bonus.needs))


def _spare_attacks(sheet: Sheet) -> list[str]:
    """A routine is never reached once a better one needs no reloading."""
    routines = list(blows.routines(sheet.derived).values())
    if len(routines) < 2:
        return []
    routines.sort(key=routine_worth, reverse=True)
    used: set[str] = set()
    for routine in routines:
        used.update(each.name for each in routine)
        if not any(each.reload for each in routine):
            break
    return [each.name for each in sheet.derived.attacks if each.name not in used]
