"""An action's form as flags, and what was typed as its fields."""

import argparse
from collections.abc import Collection
from typing import Any

from tablewright.cli.parser import Args, Parser, integer
from tablewright.errors import InputError, quoted

Form = dict[str, Any]
_PAIRS = ("numbers", "boosts", "rules", "changes")
#: The kinds that take several words.
SEVERAL = ("characters", "words", "sheets", *_PAIRS)
# Free text, which needs no quotes.
_SPEECH = ("words", "notation")
_METAVARS = {"character": "WHO", "characters": "WHO", "number": "N", "sheet": "FILE", "numbers": "NAME=N"}


def flag(field: Form) -> str:
    return "--" + str(field["name"]).replace("_", "-")


def _label(field: Form) -> str:
    return "FILE" if field["kind"] == "sheets" else str(field["name"]).upper()


def add_form(parser: Parser, form: Form) -> None:
    usage, meanings = [], []
    for field in form["fields"]:
        if field["positional"]:
            label = _label(field) + "..." * (field["kind"] in SEVERAL)
            usage.append(label if field["required"] else f"[{label}]")
            choices = f" ({', '.join(map(str, field['choices']))})" if field["choices"] else ""
            meanings.append(f"{_label(field)}: {field['help']}{choices}".replace("%", "%%"))
        if not (field["positional"] and field["required"]):
            _add_flag(parser, field)
        if field["kind"] == "sheets":
            parser.add_argument("--stats", action="append", metavar="TEXT", help="a pasted stat line")
    parser.usage = " ".join((parser.prog, *usage, "[flags]"))
    # Shared out by `typed_fields`, since argparse cannot have flags among several positionals.
    parser.add_argument("words", nargs="*", metavar="...", help="; ".join(meanings) or argparse.SUPPRESS)
    parser.add_dice()
    parser.add_switch("--same-dice", "use the dice of the action that was just undone")
    parser.add_switch(
        "--odds", "roll nothing and give the chances" if form["has_odds"] else argparse.SUPPRESS
    )
    parser.add_switch("--force", "overrule the rules, which the log records")
    parser.add_switch("--secret", "keep it from the players")


def _add_flag(parser: Parser, field: Form) -> None:
    kind = field["kind"]
    options: dict[str, Any] = {"dest": f"field_{field['name']}", "default": None}
    if kind == "switch":
        options["action"] = "store_true" if field["default"] is False else argparse.BooleanOptionalAction
    elif kind == "choice":
        options["choices"] = field["choices"]
        options["type"] = type(field["choices"][0])
    else:
        options["metavar"] = _METAVARS.get(kind, "NAME=VALUE" if kind in _PAIRS else "TEXT")
        if kind in SEVERAL:
            options |= {"action": "extend", "nargs": "+"}
        elif kind == "number":
            options["type"] = integer
    meaning = argparse.SUPPRESS if field["positional"] else field["help"].replace("%", "%%")
    parser.add_argument(flag(field), help=meaning, required=field["required"], **options)


def joined_names(words: list[str], names: Collection[str], least: int) -> list[str]:
    """Goblin 1 without quotes is that goblin, not every goblin and character 1. `least` words remain."""
    known, words, start = {name.casefold() for name in names}, list(words), 0
    while start < len(words):
        for size in range(min(len(words) - least + 1, len(words) - start, 6), 1, -1):
            name = " ".join(words[start : start + size])
            # Of a range, such as Goblin 2-4, the first is looked for.
            if name.casefold() in known or name.rpartition("-")[0].casefold() in known:
                words[start : start + size] = [name]
                break
        start += 1
    return words


def typed_fields(form: Form, args: Args, names: Collection[str]) -> dict[str, Any]:
    flagged = {field["name"]: getattr(args, f"field_{field['name']}", None) for field in form["fields"]}
    given = {name: value for name, value in flagged.items() if value is not None}
    places = [field for field in form["fields"] if field["positional"] and field["name"] not in given]
    words = list(args.words)
    if places and places[0]["kind"] in ("character", "characters"):
        words = joined_names(words, names, sum(field["required"] for field in places))
    see = f"See 'tablewright table {form['verb']} --help'."
    for index, field in enumerate(places):
        if not words:
            if field["required"] and not getattr(args, "stats", None):
                raise InputError(f"{form['verb']} needs {_label(field)}: {field['help']}.", see)
        elif field["kind"] in SEVERAL or field["name"] in _SPEECH:
            size = max(len(words) - sum(each["required"] for each in places[index + 1 :]), 1)
            given[field["name"]] = words[:size] if field["kind"] in SEVERAL else " ".join(words[:size])
            del words[:size]
        else:
            given[field["name"]] = words.pop(0)
    if words:
        raise InputError(
            f"Did not expect {quoted(' '.join(words))}; put quotes around words that belong together.", see
        )
    return given
