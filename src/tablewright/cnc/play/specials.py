"""Special abilities that a sheet holds only as words, for the Castle Keeper to rule on."""

import re

from tablewright.cnc.sheets.sheet import Sheet
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character

_SPECIAL = re.compile(
    r"\b(special|(?-i:SA\b)|paraly|poison|venom|drain|disease|petrif|stun|swallow|constrict|grab|rend\b)",
    re.I,
)
_LONGEST_REMINDER = 200


def is_special(text: str) -> bool:
    return bool(_SPECIAL.search(text))


def _specials(sheet: Sheet) -> list[str]:
    pieces = (
        piece for text in (*sheet.unread, sheet.notes) for piece in re.split(r"\n|(?<=\.) (?=[A-Z])", text)
    )
    return list(dict.fromkeys(" ".join(each.split()).rstrip(".") for each in pieces if is_special(each)))


def remind(scene: Scene, who: Character) -> None:
    """After an attack that hit."""
    sheet = scene.state.sheets[who.id]
    if (
        scene.telling
        and (who.side == "foes" or sheet.derived.monster)
        and (text := "; ".join(_specials(sheet)))
    ):
        end = "..." if len(text) > _LONGEST_REMINDER else "."
        scene.confide(f"Remember, for {who.name}: {text[:_LONGEST_REMINDER]}{end}")
