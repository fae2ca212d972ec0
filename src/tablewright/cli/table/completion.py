"""What could come next on a line at the prompt."""

from collections.abc import Iterator
from typing import Any

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from tablewright.cli.console import Console
from tablewright.cli.table.commands import COMMANDS
from tablewright.cli.table.dispatch import parser_for
from tablewright.cli.table.flags import SEVERAL, Form, flag
from tablewright.cli.table.seat import Seat
from tablewright.cli.table.words import spans, typed
from tablewright.core.play.forms import form
from tablewright.errors import InputError, TablewrightError
from tablewright.games import game_named
from tablewright.sheets import EXAMPLES

# The keys of a sheet that list what a field with such a word in its name can be.
_OWNED = {
    "weapon": ("weapons", "attacks"),
    "attack": ("weapons", "attacks"),
    "skill": ("skills",),
    "spell": ("spells",),
    "potion": ("potions",),
}
_ANYTHING = ("weapons", "attacks", "skills", "spells", "potions")


class TableCompleter(Completer):
    def __init__(self, path: str, console: Console) -> None:
        self._path, self._console = path, console

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        found = spans(line)
        start, _, begun = found.pop() if found and found[-1][1] == len(line) else (len(line), 0, "")
        try:
            with Seat(self._path, self._console) as seat:
                options = _options(seat, [word for _, _, word in found], begun)
        except TablewrightError:
            return
        for option in dict.fromkeys(options):
            if option.casefold().startswith(begun.casefold()):
                yield Completion(typed(option), start - len(line), display=option)


def _options(seat: Seat, words: list[str], begun: str) -> list[str]:
    actions = game_named(seat.campaign.game).actions if seat.exists else {}
    if not words or words == ["help"]:
        return sorted([*COMMANDS, *actions, "help", "quit"])
    verb = words[0]
    if verb not in COMMANDS and verb not in actions:
        return []
    if begun.startswith("-"):
        return [each for each in parser_for(verb, actions.get(verb)).flags() if each.startswith("--")]
    if verb in COMMANDS:
        return _names(seat) if words == ["sheet"] else _files(begun) if len(words) > 1 or begun else []
    fields = _fields_at(form(actions[verb]), words[1:])
    return [value for field in fields for value in _values(seat, field, words[1:], begun)]


def _fields_at(described: Form, words: list[str]) -> list[Form]:
    """The fields that the next word could go to: after a list of names, another name or what follows it."""
    flags = {flag(field): field for field in described["fields"]}
    last = next((word for word in reversed(words) if word.startswith("--")), None)
    field: Form | None = flags.get(last or "")
    if field and field["kind"] != "switch" and (words[-1] == last or field["kind"] in SEVERAL):
        return [field]
    if last:
        return []
    places: list[Form] = [field for field in described["fields"] if field["positional"]]
    several = next((i for i, each in enumerate(places) if each["kind"] in SEVERAL), len(words))
    return places[min(several, len(words)) : len(words) + 1]


def _values(seat: Seat, field: Form, words: list[str], begun: str) -> list[str]:
    kind = field["kind"]
    if field["choices"]:
        return [str(choice) for choice in field["choices"]]
    if kind == "character":
        return _names(seat)
    if kind == "characters":
        return [*_names(seat), "party", "foes", "all"]
    if kind in ("sheet", "sheets"):
        return [*(each for each in EXAMPLES if f":{seat.campaign.game}/" in each), *_files(begun)]
    if kind in ("numbers", "boosts", "rules"):
        boosts = game_named(seat.campaign.game).referee.boosts
        keys = (
            boosts if kind == "boosts" else seat.campaign.rules.to_dict() if kind == "rules" else _names(seat)
        )
        return [f"{key}=" for key in keys]
    if kind in ("text", "words") and words:
        try:
            record = seat.campaign.sheet(words[0]).record()
        except InputError:
            # A group has no one sheet.
            return []
        owned = next((keys for word, keys in _OWNED.items() if word in field["name"]), _ANYTHING)
        return [name for key in owned for each in record.get(key, ()) if (name := _name(each))]
    return []


def _name(item: Any) -> str:
    return str(item.get("name", "") if isinstance(item, dict) else item)


def _names(seat: Seat) -> list[str]:
    return [who["name"] for who in seat.campaign.status()["characters"]]


def _files(begun: str) -> list[str]:
    return [begun + each.text for each in PathCompleter().get_completions(Document(begun), CompleteEvent())]
