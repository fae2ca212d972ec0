"""Taking an action, and telling what came of it."""

import re
from typing import Any

from tablewright.cli.parser import Args, assignments
from tablewright.cli.sheet import sheets_from
from tablewright.cli.table.flags import Form, typed_fields
from tablewright.cli.table.seat import Seat
from tablewright.dice.sources import new_seed
from tablewright.errors import DiceNeededError, IllegalActionError, InputError
from tablewright.files.toml import parse_toml
from tablewright.sheets import parse_sheets
from tablewright.table.journal import Entry


def act(form: Form, args: Args, seat: Seat) -> None:
    # Only a name that was typed without quotes needs a look at who is there.
    names = [each["name"] for each in seat.campaign.status()["characters"]] if args.words[1:] else []
    fields = typed_fields(form, args, names)
    _read_files(form, fields, args, seat)
    if args.odds:
        if args.rolled is not None or args.same_dice:
            raise InputError("--odds rolls nothing, so it takes no dice.", "Leave out one or the other.")
        seat.console.chances(seat.campaign.odds(form["verb"], fields))
        return
    try:
        entry = _play(form["verb"], fields, args, seat)
    except IllegalActionError as error:
        hint = (error.hint or "").replace("`force`", "--force")
        error.hint = hint if "--force" in hint else f"{hint} To overrule this, add --force.".strip()
        raise
    ruling = next((line.ruling for line in entry.lines if line.ruling and line.ruling["outcome"]), {})
    headline = {key: ruling[key] for key in ("outcome", "total", "damage") if key in ruling}
    seat.console.show(entry.to_dict() | headline)
    seat.console.sentences(entry.sentences())


def _read_files(form: Form, fields: dict[str, Any], args: Args, seat: Seat) -> None:
    game = seat.campaign.game
    for field in form["fields"]:
        name, kind = field["name"], field["kind"]
        if kind == "sheets":
            fields[name] = [
                *(sheet for file in fields.get(name, ()) for sheet in sheets_from(file, game, seat.console)),
                *(sheet for text in args.stats or () for sheet in parse_sheets(text, game=game)),
            ]
        elif kind == "sheet" and name in fields:
            fields[name] = _own_sheet(fields[name], fields["who"], seat)
        elif kind == "changes" and name in fields:
            fields[name] = {key: _toml_value(text) for key, text in assignments(fields[name]).items()}


def _own_sheet(file: str, who: str, seat: Seat) -> object:
    """The only sheet in a file, or else the one with the character's name."""
    sheets = sheets_from(file, seat.campaign.game, seat.console)
    name = seat.campaign.sheet(who).name
    own = sheets if len(sheets) == 1 else [each for each in sheets if each.name.casefold() == name.casefold()]
    if len(own) != 1:
        raise InputError(f"{file} has {len(own) or 'no'} sheets called {name}.", "Give a file with one.")
    return own[0]


def _toml_value(text: str) -> object:
    try:
        return parse_toml(f"value = {text}", "That change")["value"]
    except InputError:
        if text.lstrip().startswith(("[", "{")):
            raise
        # A shell takes the quotes off words.
        return text


def _play(verb: str, fields: dict[str, Any], args: Args, seat: Seat) -> Entry:
    rolled, seed = args.rolled, args.seed
    if seat.ask and rolled is not None and seed is None:
        # Each ? must come up the same when the action is tried again with one more die.
        seed = new_seed()
    options = {"seed": seed, "same_dice": args.same_dice, "force": args.force, "secret": args.secret}
    while True:
        try:
            return seat.campaign.do(verb, fields, rolled=rolled, **options)
        except DiceNeededError as needed:
            if seat.ask is None:
                raise
            entries = re.findall(r"[^\s,;]+", re.sub(r"\s*\+\s*", "+", rolled))
            answer = seat.ask(needed).strip() or ",".join("?" * needed.count)
            if needed.entry is None:
                entries.append(answer)
            else:
                entries[needed.entry] += f"+{answer}"
            rolled = ",".join(entries)
