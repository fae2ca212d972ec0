"""Spells and healing potions, picked out of the text that no field took. That text is still kept whole."""

import re

from tablewright.cnc.sheets.tables import standard_tables
from tablewright.cnc.statlines.creature import Creature
from tablewright.cnc.statlines.values import COUNT, number
from tablewright.core.model import folded

_FLAGS = re.I | re.A
# Only a list counts, since "immune to sleep" names a spell too.
_SPELL_LIST = re.compile(
    r"\b(?:spells(?: prepared| memori[sz]ed)?|[0-9](?:st|nd|rd|th)?[ -]level(?: spells)?|[1-9](?:st|nd|rd|th))"
    r" ?(?::|-+ )",
    _FLAGS,
)
_PROOF = re.compile(r"(?:immun|resist)[^;:]{0,40}spells ?:", _FLAGS)
_SPELL = re.compile(r"(.*?) ?(?:\(?x ?(\d)\)?|\((\d)\))?", _FLAGS)
_POTION = re.compile(rf"(?:\b({COUNT}) )?\b(?:potions? of healing|healing potions?)\b", _FLAGS)
_MOST_SPELLS = 100


def read_supplies(creature: Creature) -> None:
    spells = _spells(". ".join(creature.unread))[:_MOST_SPELLS]
    if spells:
        creature.record["spells"] = spells
        creature.warnings.append(
            f"Of its spells, these are known and can be cast: {', '.join(dict.fromkeys(spells))}."
        )
    carried = (text for text in creature.unread if not text.lower().startswith("treasure"))
    potions = sum(number(found[1]) if found[1] else 1 for text in carried for found in _POTION.finditer(text))
    # A group's potions may be one each or one in all.
    if potions and creature.record.get("count", 1) == 1:
        creature.record["potions"] = [{"name": "potion of healing", "count": potions}]


def _spells(text: str) -> list[str]:
    lists = [] if _PROOF.search(text) else _SPELL_LIST.split(text)[1:]
    known = {folded(name): name for name in standard_tables().spells} if lists else {}
    items = (item.strip() for each in lists for item in re.split(r"[,;.]| and ", each))
    found = (_SPELL.fullmatch(item) for item in items if len(item) < 60)
    return [
        known[folded(each[1])]
        for each in found
        if each and folded(each[1]) in known
        for _ in range(int(each[2] or each[3] or 1))
    ]
