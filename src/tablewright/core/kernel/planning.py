"""A battle as tables of integers. Each game adds its own columns and tables to these."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from tablewright.core.play.battle import (
    MOST_COMBATANTS,
    MOST_ROUNDS,
    MOST_WAVES,
    Battle,
    Tally,
    UnplayableError,
    copied,
)
from tablewright.core.play.state import Effect, Fight
from tablewright.core.play.tactics import Targeting
from tablewright.dice.tree import (
    Bracket,
    Chain,
    Explode,
    Expression,
    Labelled,
    Negative,
    Node,
    Number,
    Test,
    Throw,
)

SIDES = ("party", "foes")
BOOSTS = ("hit", "damage", "ac", "save", "check", "initiative", "defense", "absorbs")
TO_HIT, TO_DAMAGE, TO_AC, TO_SAVE, TO_CHECK, TO_INITIATIVE, TO_DEFENSE, TO_ABSORBS = range(len(BOOSTS))
RANDOM, WEAKEST, FRONT = range(len(get_args(Targeting)))
NONE = -1

# One more than there can be, for a count, and odd so that rows do not all fall on the same cache lines.
WIDTH = MOST_COMBATANTS + 1
_ROOM = {
    "run": (1,),
    "fighters": (WIDTH,),
    "standing": (2, WIDTH),
    "order": (WIDTH,),
    "ties": (MOST_WAVES, WIDTH),
    "waves": (MOST_WAVES,),
    "dice": (4_096,),
    "terms": (8_192,),
    "effects": (WIDTH, 33),
    "first_effects": (WIDTH, 33),
    "kinds": (4_096,),
    "boosts": (4_096,),
    "totals": (16,),
    "rounds": (MOST_ROUNDS * MOST_WAVES + 1,),
    "beaten": (MOST_WAVES,),
    "members": (WIDTH, 5),
}
#: Each table by name, with the most room that it can ever need.
Plan = dict[str, tuple[Any, tuple[int, ...]]]
_RUN = "state party everyone waves round round_limit"
_FIGHTER = (
    "side front targeting heal_below first_health first_most first_effects "
    "health most start up dead dropped effects begun surprised spells potions"
)
_EFFECT = "kind rounds counted temporary"


def table(columns: str, rows: Iterable[Mapping[str, int]]) -> Any:
    """A column that a row leaves out is 0."""
    names = columns.split()
    values = [tuple(row.get(name, 0) for name in names) for row in rows]
    return np.array(values, dtype=np.dtype([(name, np.int64) for name in names], align=True))


def grid(columns: str, rows: Sequence[Sequence[Mapping[str, int]]], width: int) -> Any:
    return table(columns, (cell for row in rows for cell in row)).reshape(len(rows), width)


class Planner:
    """`state` is the battle's without its effects, so the table's own functions give each number's base."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        bare = {number: replace(copied(who), effects=[]) for number, who in battle.state.characters.items()}
        self.state = replace(battle.state, characters=bare, fight=Fight(order=list(bare)))
        self.everyone = list(bare.values())
        self._dice: list[dict[str, int]] = []
        self._terms: list[dict[str, int]] = []
        self._kinds: list[dict[str, int]] = []
        self.boosts: list[dict[str, int]] = []
        self._names: dict[str, int] = {}
        self._tags: dict[str, int] = {}
        self._borne = [
            [self._bearing(each) for each in who.effects] for who in battle.state.characters.values()
        ]

    def dice(self, expression: Expression) -> int:
        """The row of a sum of plain or surging dice and numbers."""
        first = len(self._terms)
        plus = self._add_terms(expression.tree, 1, expression.reading)
        self._dice.append({"first": first, "last": len(self._terms), "plus": plus})
        return len(self._dice) - 1

    def _add_terms(self, node: Node, sign: int, reading: str) -> int:
        if isinstance(node, Number):
            return sign * node.value
        if isinstance(node, Bracket | Labelled | Negative):
            return self._add_terms(node.inner, -sign if isinstance(node, Negative) else sign, reading)
        if isinstance(node, Chain) and node.rest[0][0] in "+-":
            terms = (("+", node.first), *node.rest)
            return sum(self._add_terms(term, sign if by == "+" else -sign, reading) for by, term in terms)
        if isinstance(node, Throw) and isinstance(node.number, Number) and not (node.fudge or node.counting):
            top = Test("=", sides := len(node.faces))
            # Summed, an explosion and a surge come to the same.
            if node.modifiers in ((), (Explode("!", top),), (Explode("!!", top),)):
                surge = sides if node.modifiers else 0
                self._terms.append(
                    {"number": node.number.value, "sides": sides, "sign": sign, "surge": surge}
                )
                return 0
        raise UnplayableError(f"the kernel cannot roll {reading}")

    def kind(self, effect: Effect) -> int:
        """The row of what an effect does. Every effect must be known before `tags` is used."""
        first = len(self.boosts)
        for boost in effect.boosts:
            for tag in boost.when:
                self._tags.setdefault(tag, 1 << len(self._tags))
            if boost.to in BOOSTS:
                self.boosts.append(
                    {"to": BOOSTS.index(boost.to), "value": boost.value, "when": self.tags(boost.when)}
                )
            elif boost.to == "multiplier":
                raise UnplayableError(f"the kernel cannot play {effect.name}")
        if len(self._tags) > 62:
            raise UnplayableError("the effects name too many tags for the kernel")
        name = effect.name.casefold()
        self._kinds.append(
            {
                "name": self._names.setdefault(name, len(self._names)),
                "stops": effect.stops,
                "woken": effect.marks.get("condition") == "asleep",
                "asleep": name == "asleep",
                "first": first,
                "last": len(self.boosts),
            }
        )
        return len(self._kinds) - 1

    def tags(self, tags: Iterable[str]) -> int:
        return sum(self._tags.get(tag, 0) for tag in set(tags))

    def _bearing(self, effect: Effect) -> dict[str, int]:
        rounds = NONE if effect.rounds is None else max(effect.rounds, 1)
        return {"kind": self.kind(effect), "rounds": rounds, "temporary": effect.marks.get("temporary_hp", 0)}

    def tables(
        self, run: Mapping[str, int], columns: str, fighters: Sequence[Mapping[str, int]], ties: Sequence[str]
    ) -> Plan:
        """`run` is the game's house rules, and `fighters` its `columns` for each. `ties` order them, highest first."""
        battle, size, room = self.battle, len(self.everyone), max(len(self._names), *map(len, self._borne))
        rows = []
        for who, own, borne in zip(self.everyone, fighters, self._borne, strict=True):
            health, tactics = who.meters[self.state.referee.health], battle.tactics[who.side]
            shared = {
                "side": SIDES.index(who.side),
                "front": self.state.sheets[who.id].rank == "front",
                "targeting": get_args(Targeting).index(tactics.target),
                "heal_below": tactics.heal_below,
                "first_health": health.now,
                "first_most": health.max,
                "first_effects": len(borne),
            }
            rows.append(shared | dict(own))
        effects = grid(_EFFECT, [borne + [{}] * (room - len(borne)) for borne in self._borne], room)
        waves = [
            {"first": foes[0] - 1, "last": foes[-1], "surprise": SIDES.index(surprise) if surprise else NONE}
            for foes, surprise in battle.waves
        ]
        limits = {
            "party": len(battle.party),
            "everyone": size,
            "waves": len(waves),
            "round_limit": battle.round_limit,
        }
        order = np.zeros((len(waves), size), np.uint32)
        for row, wave in zip(order, waves, strict=True):
            present = [*range(len(battle.party)), *range(wave["first"], wave["last"])]
            row[: len(present)] = sorted(present, key=lambda who: [-fighters[who][name] for name in ties])
        tables = {
            "ties": order,
            "run": table(f"{_RUN} {' '.join(run)}", [{**limits, **run}]),
            "fighters": table(f"{_FIGHTER} {columns}", rows),
            # Each side's row starts with its count. Unsigned, so that indexing by them needs no test of sign.
            "standing": np.zeros((2, size + 1), np.uint32),
            "order": np.zeros(size + 1, np.uint32),
            "waves": table("first last surprise", waves),
            "dice": table("first last plus", self._dice),
            "terms": table("number sides sign surge", self._terms),
            "effects": effects,
            "first_effects": effects.copy(),
            "kinds": table("name stops woken asleep first last", self._kinds),
            "boosts": table("to value when", self.boosts),
            **{name: np.array(counts, np.int64) for name, counts in vars(Tally.empty(battle)).items()},
        }
        return {name: (array, _ROOM[name]) for name, array in tables.items()}
