"""What the simulator plays, and what it counts. The plain engine and the kernels share both."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tablewright.core.play.state import Character, Meter, Side, State
from tablewright.core.play.tactics import Tactics
from tablewright.dice.sources import GAMMA, mix

MOST_COMBATANTS, MOST_WAVES, MOST_ROUNDS = 500, 20, 1_000
# Places in `Tally.totals`, and in each row of `Tally.members`.
FIGHTS, WINS, WIPES, DRAWS, DEATHS, ROUNDS, DICE = range(7)
DROPPED, DIED, HEALTH_LOST, SPELLS, POTIONS = range(5)


class UnplayableError(Exception):
    """A kernel cannot play this battle, for the reason given. The plain engine can."""


class Wave(NamedTuple):
    """One fight's foes, and the side that must roll for surprise."""

    foes: tuple[int, ...]
    surprise: Side | None = None


@dataclass(frozen=True)
class Battle:
    """Ids run from 1, the party first and then each wave. Effects count down as their bearer's turn ends."""

    state: State
    waves: tuple[Wave, ...]
    #: Those whose meters are filled afresh for each fight, which rolls any hit points that are left to the dice.
    fresh: frozenset[int]
    tactics: dict[Side, Tactics]
    round_limit: int

    @property
    def party(self) -> list[Character]:
        return [each for each in self.state.characters.values() if each.side == "party"]


@dataclass
class Tally:
    """Whole numbers only, so that the sum is the same however the fights are shared out."""

    totals: list[int]
    #: How many fights lasted each number of rounds, and in how many each wave was beaten.
    rounds: list[int]
    beaten: list[int]
    members: list[list[int]] = field(default_factory=list)

    @classmethod
    def empty(cls, battle: Battle) -> "Tally":
        waves, members = len(battle.waves), [[0] * (POTIONS + 1) for _ in battle.party]
        return cls([0] * (DICE + 1), [0] * (battle.round_limit * waves + 1), [0] * waves, members)

    def add(self, other: "Tally") -> None:
        ours, theirs = ([each.totals, each.rounds, each.beaten, *each.members] for each in (self, other))
        for row, more in zip(ours, theirs, strict=True):
            row[:] = map(sum, zip(row, more, strict=True))


def fight_seed(seed: int, index: int) -> int:
    """Each fight's dice follow from the seed and its own number, counted from 0."""
    return mix(mix(seed) + index * GAMMA)


def copied(who: Character) -> Character:
    return replace(
        who,
        meters={name: Meter(meter.now, meter.max) for name, meter in who.meters.items()},
        effects=[replace(effect, marks=dict(effect.marks)) for effect in who.effects],
        marks=dict(who.marks),
    )
