"""State to keyed JSON records and back."""

import json
from collections.abc import Mapping
from functools import lru_cache

from pydantic import TypeAdapter

from tablewright.core.play.state import Character, Fight, State, World
from tablewright.core.rules import HouseRules
from tablewright.core.sheet import Sheet
from tablewright.errors import InputError
from tablewright.games import game_named

Records = dict[str, str]
#: Each changed record's value before and after; None where there was no such record.
Changes = dict[str, tuple[str | None, str | None]]

_WORLD, _FIGHT, _CHARACTER = TypeAdapter(World), TypeAdapter(Fight), TypeAdapter(Character)


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@lru_cache(maxsize=2_048)
def _sheet(game: str, text: str) -> Sheet:
    return game_named(game).sheet.read(json.loads(text))


@lru_cache(maxsize=64)
def _rules(game: str, text: str) -> HouseRules:
    return game_named(game).house_rules().changed(json.loads(text))


def load(records: Mapping[str, str]) -> State:
    """A fresh copy that the caller may change. Raises ValueError or KeyError if the records are not sound."""
    world = _WORLD.validate_json(records["world"])
    state = State(game_named(world.game), _rules(world.game, compact(world.rules)), world)
    characters = [
        _CHARACTER.validate_json(text) for key, text in records.items() if key.startswith("character/")
    ]
    for who in sorted(characters, key=lambda each: each.id):
        if state.referee.health not in who.meters or f"character/{who.id}" not in records:
            raise ValueError(f"character {who.id} is incomplete")
        if who.id in state.characters or not 0 < who.id <= world.last_id:
            raise ValueError(f"character {who.id} has no number of its own")
        state.characters[who.id] = who
        try:
            state.sheets[who.id] = _sheet(world.game, records[f"sheet/{who.id}"])
        except InputError as error:
            raise ValueError(f"sheet {who.id}: {error}") from None
    if "fight" in records:
        state.fight = fight = _FIGHT.validate_json(records["fight"])
        if not state.characters.keys() >= set(fight.order) or fight.turn not in (None, *fight.order):
            raise ValueError("the fight names someone who is not there")
        if len(set(fight.order)) < len(fight.order):
            raise ValueError("the fight names someone twice")
    return state


def dump(state: State, before: Mapping[str, str]) -> Records:
    """Sheets are immutable, so one that was loaded from `before` need not be written out again."""
    records = {"world": _WORLD.dump_json(state.world).decode()}
    if state.fight:
        records["fight"] = _FIGHT.dump_json(state.fight).decode()
    for number, who in state.characters.items():
        records[f"character/{number}"] = _CHARACTER.dump_json(who).decode()
        text, sheet = before.get(f"sheet/{number}"), state.sheets[number]
        same = text is not None and ((old := _sheet(state.world.game, text)) is sheet or old == sheet)
        records[f"sheet/{number}"] = text if text and same else compact(sheet.record())
    return records


def difference(before: Mapping[str, str], after: Mapping[str, str]) -> Changes:
    keys = sorted(before.keys() | after.keys())
    return {key: (before.get(key), after.get(key)) for key in keys if before.get(key) != after.get(key)}


def reversed_changes(changes: Changes) -> Changes:
    return {key: (after, before) for key, (before, after) in changes.items()}
