"""One action being played: the state, the dice, and what is said to whom."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from tablewright.core.play.state import Character, State
from tablewright.core.ruling import Ruling
from tablewright.dice import Dice, Limits
from tablewright.errors import IllegalActionError

Sentence = tuple[str, str, str]
# Every die goes into the journal, so the table's limit is lower than the roller's.
TABLE_LIMITS = Limits(dice=10_000)


@dataclass(slots=True)
class Line:
    """What the game master reads, and the part of it that players may. Sentences are as `Ruling.lines`."""

    full: list[Sentence]
    public: list[Sentence]
    ruling: dict[str, Any] | None = None

    def result(self, *, public: bool) -> tuple[int | None, str]:
        """Its ruling's total and outcome, each only if this reader's sentence already shows it."""
        sentences = self.public if public else self.full
        if not (self.ruling and sentences):
            return None, ""
        lead, outcome, _ = sentences[0]
        total, working = self.ruling["total"], lead.removeprefix(self.ruling["title"])
        return (total if str(total) in re.findall(r"-?\d+", working) else None), outcome


@dataclass(slots=True)
class Scene:
    state: State
    dice: Dice
    force: bool = False
    secret: bool = False
    #: False in a simulation, where nobody reads: no lines are kept, and no chances need be worked out.
    telling: bool = True
    lines: list[Line] = field(default_factory=list)
    overruled: list[str] = field(default_factory=list)
    #: The hidden creatures that have met someone whom the players can see.
    lurking: dict[int, Character] = field(default_factory=dict)

    def require(self, allowed: object, rule: str, hint: str | None = None) -> None:
        """Refuse with the rule, unless the game master overrules. A player may read it: name no secret."""
        if allowed:
            return
        if not self.force:
            raise IllegalActionError(rule, hint or "The game master can overrule this with `force`.")
        self.overruled.append(rule)
        self.confide(f"Overruled: {rule}")

    def say(self, text: str, *about: Character, exact: str = "") -> None:
        """Players read `text` unless it is about a hidden creature, and `exact` only of their own side."""
        if self.telling:
            full = [(f"{text} {exact}".strip(), "", "")]
            self._tell(full, full if all(each.side == "party" for each in about) else [(text, "", "")], about)

    def confide(self, text: str) -> None:
        """For the game master alone."""
        if self.telling:
            self.lines.append(Line([(text, "", "")], []))

    def rule(self, ruling: Ruling, roller: Character | None, *against: Character) -> None:
        """Players see no foe's working, and no target or chance that a foe's numbers went into."""
        if not self.telling:
            return
        public: list[Sentence]
        if roller and roller.side == "foes":
            public = _outcomes(ruling)
        elif any(each.side == "foes" for each in against):
            public = _untargeted(ruling).lines()
        else:
            public = ruling.lines()
        about = (roller, *against) if roller else against
        if not all(each.hidden for each in about):
            self.lurking |= {each.id: each for each in about if each.hidden}
        self._tell(ruling.lines(), public, about, ruling.to_dict())

    def _tell(
        self,
        full: list[Sentence],
        public: list[Sentence],
        about: tuple[Character, ...],
        ruling: dict[str, Any] | None = None,
    ) -> None:
        unseen = self.secret or any(each.hidden for each in about)
        self.lines.append(Line(full, [] if unseen else public, ruling))


def _outcomes(ruling: Ruling) -> list[Sentence]:
    return [(f"{ruling.title}: ", ruling.outcome, "")] if ruling.outcome else []


def _untargeted(ruling: Ruling) -> Ruling:
    then = tuple(map(_untargeted, ruling.then))
    return replace(ruling, target=None, reasons=(), chance=None, notes=(), then=then)
