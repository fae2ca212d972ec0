"""tablewright sheet"""

import os
import sys
from textwrap import fill

from tablewright.cli.console import Console
from tablewright.cli.parser import Args, Parser, house_rules
from tablewright.core.game import Game, Question
from tablewright.core.model import named
from tablewright.core.rules import HouseRules
from tablewright.core.sheet import Sheet
from tablewright.dice import SeededDice
from tablewright.dice.sources import new_seed
from tablewright.errors import InputError, nearest
from tablewright.files.text import MOST_BYTES, save_text
from tablewright.games import TITLES, game_named
from tablewright.sheets import (
    EXAMPLES,
    parse_sheets,
    read_sheets,
    roster_csv,
    save_sheets,
    sheet_toml,
    sheets_html,
    sheets_toml,
)
from tablewright.sheets.page import all_sections, title

_WIDTH = 110
_EXPORTS = {
    "html": (sheets_html, "utf-8", "save a page to print"),
    # Excel needs the byte-order mark to read accents.
    "csv": (roster_csv, "utf-8-sig", "save a roster"),
    "toml": (sheets_toml, "utf-8", "save sheets to edit"),
}


def add_sheet(parser: Parser) -> None:
    show = parser.command(
        "show", _show, "Show sheets, with the working", "example:cnc/party --html party.html"
    )
    show.add_argument("file", help="a TOML sheet, a CSV or xlsx roster, or stat lines; - reads a paste")
    show.add_argument("--game", help="cnc or wot, where the file does not say")
    for kind, (_, _, meaning) in _EXPORTS.items():
        show.add_argument(f"--{kind}", metavar="FILE", help=meaning)

    new = parser.command("new", _new, "Make a legal character", "--game cnc --class ranger -o ranger.toml")
    new.add_argument("--game", required=True, help="cnc or wot")
    new.add_argument("-o", "--output", metavar="FILE", help="save the sheet here rather than print it")
    new.add_number("--seed", "repeat a result")
    new.add_switch("--random", "ask nothing; the dice choose whatever no flag does")
    new.add_rules()
    for key, texts in _questions().items():
        meaning = "; ".join(f"{game}: {text}" for game, text in texts.items()).replace("%", "%%")
        new.add_argument(_flag(key), dest=f"answer_{key}", metavar="TEXT", help=meaning)

    up = parser.command("level-up", _level_up, "Advance a Castles & Crusades character", "ranger.toml")
    up.add_argument("file", help="a TOML sheet")
    up.add_argument("name", nargs="?", help="which character, if the file has several")
    up.add_dice()
    up.add_rules()

    parser.command("examples", _examples, "List the parties and bestiaries that are built in", "")


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def _questions() -> dict[str, dict[str, str]]:
    """Each key's wording in the games that ask it."""
    texts: dict[str, dict[str, str]] = {}
    for game in TITLES:
        for question in game_named(game).questions:
            texts.setdefault(question.key, {})[game] = question.text
    return texts


def sheets_from(file: str, game: str | None, console: Console) -> list[Sheet]:
    """The sheets in a file, or in a paste if its name is -."""
    if file != "-":
        return read_sheets(file, game=game)
    if sys.stdin.isatty():
        console.hint(f"Paste, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.")
    return parse_sheets(sys.stdin.buffer.read(MOST_BYTES + 1), game=game, folder=".")


def _show(args: Args, console: Console) -> None:
    sheets = sheets_from(args.file, args.game, console)

    # Whatever can be refused comes before the first file is saved or line printed.
    files = []
    for kind, (write, encoding, _) in _EXPORTS.items():
        if path := getattr(args, kind):
            if os.path.realpath(path) == os.path.realpath(args.file):
                raise InputError(f"--{kind} would replace {path}, which is being read.", "Give another name.")
            files.append((path, write(sheets), encoding))
    for path, text, encoding in files:
        save_text(path, text, encoding)
        console.hint(f"Saved {path}.")

    if console.as_json:
        console.show({"sheets": [sheet.to_dict() for sheet in sheets]})
    elif files:
        for sheet in sheets:
            for doubt in (*(f"not read: {text}" for text in sheet.unread), *sheet.warnings):
                console.hint(f"{sheet.name}: {doubt}")
    else:
        for index, sheet in enumerate(sheets):
            print_sheet(sheet, console, gap=index > 0)


def print_sheet(sheet: Sheet, console: Console, *, gap: bool = False) -> None:
    """Laid out by hand, since a Rich table for each of 10,000 sheets takes minutes."""
    parts: list[str | tuple[str, str]] = ["\n" * gap, (title(sheet), "bold"), f": {sheet.headline()}"]
    for section in all_sections(sheet):
        parts += ["\n", (section.title, "accent")]
        labels = min(max(len(row.label) for row in section.rows), 28)
        values = min(max(len(row.value) if row.working else 0 for row in section.rows), 28)
        for label, value, working in section.rows:
            start = f"  {label:<{labels}}  " if labels else "  "
            if len(start) + len(value) > _WIDTH or "\n" in value:
                lines = "\n".join(fill(line, max(_WIDTH - len(start), 40)) for line in value.split("\n"))
                value = lines.replace("\n", "\n" + " " * len(start))
            if working:
                parts += [f"\n{start}{value:<{values}}  ", (working, "dim")]
            else:
                parts.append(f"\n{start}{value}".rstrip(" "))
    console.line(*parts)


def _new(args: Args, console: Console) -> None:
    game = game_named(args.game)
    rules = house_rules(game.house_rules, args)
    _refuse_to_replace(args.output)
    answers = {key: typed for key in _questions() if (typed := getattr(args, f"answer_{key}")) is not None}
    keys = [question.key for question in game.questions]
    for key in answers:
        if key not in keys:
            raise InputError(f"{game.title} has no {_flag(key)}.", nearest(_flag(key), map(_flag, keys)))
    seed = new_seed() if args.seed is None else args.seed
    sheet = game.new_sheet(answers, rules, SeededDice(seed))
    if sys.stdin.isatty() and not (args.random or console.as_json):
        console.hint("Press Enter to leave a choice to the dice.")
        for question in game.questions:
            if question.key not in answers:
                answers |= _ask(question, game, answers, rules, seed, console)
        sheet = game.new_sheet(answers, rules, SeededDice(seed))

    text = sheet_toml(sheet)
    result = {"sheets": [sheet.to_dict()], "seed": seed, "toml": text}
    if args.output:
        _refuse_to_replace(args.output)
        save_text(args.output, text)
        print_sheet(sheet, console)
        console.hint(f"Saved {args.output}.")
    else:
        console.line(text.rstrip("\n"))
    console.show(result)


def _refuse_to_replace(path: str | None) -> None:
    if path and os.path.lexists(path):
        raise InputError(f"{path} already exists.", "Choose another name; nothing was changed.")


def _ask(
    question: Question, game: Game, answers: dict[str, str], rules: HouseRules, seed: int, console: Console
) -> dict[str, str]:
    choices = f" ({', '.join(question.choices)})" if question.choices else ""
    while True:
        # Standard output may be going to a file.
        print(f"{question.text}{choices} > ", end="", file=sys.stderr, flush=True)
        typed = sys.stdin.readline().strip()
        if not typed:
            return {}
        try:
            game.new_sheet({**answers, question.key: typed}, rules, SeededDice(seed))
        except InputError as error:
            console.hint(str(error))
        else:
            return {question.key: typed}


def _level_up(args: Args, console: Console) -> None:
    from tablewright.cnc.sheets.sheet import Sheet as CncSheet

    sheets = read_sheets(args.file, game="cnc")
    names = [sheet.name for sheet in sheets]
    if args.name is None and len(sheets) > 1:
        raise InputError(f"{args.file} has {len(sheets)} sheets; name one after it.", nearest("", names))
    old = sheets[0 if args.name is None else names.index(named("character", args.name, names))]
    assert isinstance(old, CncSheet)
    sheet, ruling = old.level_up(seed=args.seed, rolled=args.rolled)
    save_sheets(sheet, args.file)
    console.show({**ruling.to_dict(), "sheets": [sheet.to_dict()]})
    console.sentences(ruling.lines())
    console.hint(f"Saved {args.file}.")


def _examples(args: Args, console: Console) -> None:
    examples = {name: [sheet.name for sheet in read_sheets(name)] for name in EXAMPLES}
    console.show({"examples": [{"path": path, "names": names} for path, names in examples.items()]})
    console.table(("Example", "Holds"), ((path, ", ".join(names)) for path, names in examples.items()))
    console.hint(f"Use one wherever a file goes: tablewright sheet show {EXAMPLES[0]}")
