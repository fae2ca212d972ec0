"""Names as people write them: shortened, in the plural, or with a number attached."""

import re
from collections.abc import Iterable

from tablewright.core.model import folded
from tablewright.core.plurals import singular
from tablewright.errors import AmbiguousError, quoted

_PLUS = re.compile(
    r"(?P<before>[+-][0-9]{1,2}) ?(?P<last>\D.*)|(?P<first>.*?\S) ?\(?(?P<after>[+-][0-9]{1,2})\)?"
)
_LEVEL = re.compile(r"(.*?\S) \(?(?:level )?([0-9])\)?", re.I)


def without_plus(name: str) -> tuple[str, int]:
    """As in "longsword +1" or "+1 longsword"."""
    if found := _PLUS.fullmatch(name):
        return found["last"] or found["first"], int(found["before"] or found["after"])
    return name, 0


def with_plus(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name


def without_level(name: str) -> tuple[str, int | None]:
    """As in "web 2" or "web (level 2)"."""
    found = _LEVEL.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def meant(name: str, known: Iterable[str]) -> str | None:
    """The one name that is typed in full, or by its start, by some of its words, or as "bow" for longbow."""
    words = {each: re.findall(r"\w+", each.casefold()) for each in known}
    tails = {each: ["".join(own[index:]) for index in range(len(own))] for each, own in words.items()}
    typed = (folded(name), folded(singular(name)) or folded(name))
    for matches in (
        lambda each: each == name,
        lambda each: folded(each) == typed[0],
        lambda each: folded(each) == typed[1],
        lambda each: any(tail.startswith(typed) for tail in tails[each]),
        lambda each: len(typed[1]) > 2 and any(word.endswith(typed) for word in words[each]),
    ):
        if len(found := list(filter(matches, words))) > 1:
            raise AmbiguousError(f"{quoted(name)} could be {' or '.join(found[:8])}.", "Name one of them.")
        if found:
            return found[0]
    return None
