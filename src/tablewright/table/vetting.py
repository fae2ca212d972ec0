"""Checks on records from outside, for what `load` is too lenient about."""

import json
from typing import Annotated

from pydantic import Field

from tablewright.core.model import Name
from tablewright.core.play.marks import Count, Number, Partial
from tablewright.core.play.referee import Referee
from tablewright.errors import InputError


class _Meter(Partial):
    now: Number
    max: Annotated[Count, Field(ge=1)]


class _Boost(Partial):
    value: Number


class _EffectMarks(Partial):
    #: The simulator reads this in any game.
    temporary_hp: Count = 0


class _Effect(Partial):
    boosts: tuple[_Boost, ...] = ()
    rounds: Number | None = None
    marks: _EffectMarks | None = None


class _Character(Partial):
    name: Name
    meters: dict[str, _Meter]
    effects: tuple[_Effect, ...] = ()


class _World(Partial):
    clock: Count = 0
    last_id: Count = 0


class _Fight(Partial):
    round: Count = 0


_PARTS: dict[str, type[Partial]] = {"world": _World, "fight": _Fight, "character": _Character}


def check_record(key: str, text: str, referee: Referee) -> None:
    """For a record from outside. Those that a campaign wrote are not checked again for every action."""
    if part := _PARTS.get(key.partition("/")[0]):
        part.read(record := json.loads(text))
        effects = record.get("effects", ()) if part is _Character else ()
        for holder in (record, *effects) if part is not _Fight else ():
            try:
                referee.marks.read(holder.get("marks", {}))
            except InputError as error:
                raise ValueError(f"its marks: {error}") from None
