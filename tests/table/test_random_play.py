"""Every action of both games, with fields made up from its own schema."""

import json
import random
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)
from table.playing import GAMES, names, records, turn

from tablewright import read_sheets
from tablewright.errors import StorageError, TablewrightError
from tablewright.table.campaign import Campaign

SEEDS = st.integers(0, 2**32)


@cache
def examples(game):
    return [*read_sheets(f"example:{game}/party"), *read_sheets(f"example:{game}/bestiary")[:2]]


@cache
def schema_of(action):
    return action.model_json_schema()


def made_up(schema, luck, table, words):
    who = luck.choice([turn(table) or "party", luck.choice(names(table) or ["Nobody"])])
    kinds = {
        "character": who,
        "characters": luck.choice([who, who, "party", "foes"]),
        "numbers": {who: luck.randint(-2, 12)},
        "boosts": {luck.choice(table._game.referee.boosts): luck.randint(-9, 9)},
        "sheets": luck.choice(examples(table.game)),
        "sheet": luck.choice(examples(table.game)),
        "changes": {"rank": "back"},
        "rules": {luck.choice(list(table.rules.to_dict())): luck.choice([True, False, 1, 3])},
    }
    if schema.get("kind") in kinds:
        return kinds[schema["kind"]]
    if "anyOf" in schema:
        return made_up(luck.choice(schema["anyOf"]), luck, table, words)
    if "enum" in schema:
        return luck.choice(schema["enum"])
    match schema.get("type"):
        case "boolean":
            return luck.random() < 0.5
        case "integer" | "number":
            return luck.choice([-1, 0, 1, 1, 2, 3, 7, 30])
        case "array":
            return [made_up(schema.get("items", {}), luck, table, words)]
        case "string":
            return luck.choice([luck.choice(words), luck.choice(["1d6", "3", "20", "Dazed"])])
    return None


def choose(table, luck):
    """Half the time, start from a button, since made-up fields are mostly refused."""
    state = table._state()
    whose = [
        each for each in state.characters.values() if each.name == turn(table)
    ] or state.characters.values()
    buttons = [button for who in whose for button in state.referee.buttons(state, who)]
    words = ["x", *(value for each in buttons for value in each.fields.values() if isinstance(value, str))]
    verb, fields, aim, extras = luck.choice(sorted(state.game.actions)), {}, "", 0.3
    if buttons and luck.random() < 0.5:
        button = luck.choice(buttons)
        verb, fields, aim = button.action, button.fields, button.aim
        extras = 0.05
    schema = schema_of(state.game.actions[verb])
    return verb, {
        key: made_up(each, luck, table, words)
        for key, each in schema["properties"].items()
        if key not in fields and (key in (aim, *schema.get("required", ())) or luck.random() < extras)
    } | fields


class Evening(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.path = Path(self.folder.name, "game")
        self.table = Campaign.new(self.path, game=game)
        self.table.do("add", sheets=examples(game)[:-2], side="party", seed=1)
        self.table.do("add", sheets=examples(game)[-2:], side="foes", count=2, seed=1)
        self.past, self.future = [], []

    def teardown(self):
        self.table.close()
        self.folder.cleanup()

    def attempt(self, verb, fields, **options):
        before = records(self.table)
        try:
            entry = self.table.do(verb, fields, **options)
        except StorageError:
            raise
        except TablewrightError:
            assert records(self.table) == before
            return
        self.past.append(before)
        self.future.clear()
        assert self.table.log(last=1)[0].text() == entry.text()
        json.dumps([entry.to_dict(), self.table.status(), self.table.status(by=[1])])

    @initialize(seed=SEEDS, fighting=st.booleans())
    def start(self, seed, fighting):
        if fighting:
            self.attempt("fight", {}, seed=seed)

    @rule(seed=SEEDS)
    def play(self, seed):
        luck = random.Random(f"{seed} {self.table.revision}")
        for _ in range(6):
            verb, fields = choose(self.table, luck)
            with suppress(TablewrightError):
                self.table.odds(verb, fields)
            self.attempt(verb, fields, seed=luck.getrandbits(32), force=luck.random() < 0.3)
        self.attempt(*luck.choice([("next", {}), ("auto", {"once": True})]), seed=seed)

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.future.append(records(self.table))
        self.table.undo()
        assert records(self.table) == self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.past.append(records(self.table))
        self.table.redo()
        assert records(self.table) == self.future.pop()

    @rule()
    def reopen(self):
        before = self.table.status(), self.table.log(last=5)
        self.table.close()
        self.table = Campaign(self.path)
        assert (self.table.status(), self.table.log(last=5)) == before


@pytest.mark.parametrize("game", GAMES)
def test_random_play_undoes_and_reopens(game):
    run_state_machine_as_test(
        lambda: Evening(game), settings=settings(max_examples=12, stateful_step_count=25)
    )
