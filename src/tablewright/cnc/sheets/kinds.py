"""What a creature's name says that it is, since a stat line often does not."""

import re

from tablewright.core.plurals import singular

_KINDS = {
    "undead": {"skeleton", "zombie", "ghoul", "ghast", "wight", "wraith", "mummy", "spectre", "vampire"},
    "humanoid": {"bugbear", "gnoll", "goblin", "hobgoblin", "kobold", "orc"},
    "giant": {"ettin", "ogre", "troll"},
}


def name_tags(name: str) -> list[str]:
    """Its words, and the kind that any of them stands for."""
    words = [singular(word) for word in re.findall(r"\w+", name.lower())]
    if words[:1] == ["giant"] and words[1:]:
        # A giant rat is no giant.
        del words[0]
    return [*words, *(kind for kind, names in _KINDS.items() if not names.isdisjoint(words))]
