"""English plurals, as far as creatures and weapons need them."""

import re

_ENDINGS = tuple(
    (re.compile(plural, re.I), ending)
    for plural, ending in (
        (r"(?:(?<=wol)|(?<=el)|(?<=dwar)|(?<=thie)|(?<=hoo))ves$", "f"),
        (r"(?<=kni)ves$", "fe"),
        (r"(?<=sta)ves$", "ff"),
        (r"(?:(?<=harp)|(?<=mumm)|(?<=mercenar)|(?<=sentr)|(?<=fl)|(?<=sp))ies$", "y"),
        (r"(?<=[a-z]{3})men$", "man"),
        (r"(?:(?<=[cs]h)|(?<=ss)|(?<=[^a]x))es$|(?<=[^siuo])(?<!clop)s$", ""),
    )
)


def singular(name: str) -> str:
    """Goblins and Wolves give Goblin and Wolf. A name that may not be a plural is left alone."""
    for plural, ending in _ENDINGS if name.endswith(("s", "S", "men")) else ():
        if plural.search(name):
            return plural.sub(ending, name)
    return name
