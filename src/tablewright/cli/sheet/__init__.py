"""tablewright sheet"""

from tablewright.cli.console import Console
from tablewright.cli.parser import Args, Parser
from tablewright.cli.sheet.making import add_new, new
from tablewright.cli.sheet.showing import add_exports, sheets_from, show_sheets
from tablewright.core.model import named
from tablewright.errors import InputError, nearest
from tablewright.sheets import EXAMPLES, read_sheets, save_sheets


def add_sheet(parser: Parser) -> None:
    show = parser.command(
        "show", _show, "Show sheets, with the working", "example:cnc/party --html party.html"
    )
    meaning = "a TOML sheet, a CSV or xlsx roster, or stat lines; - reads a paste"
    show.add_argument("files", nargs="+", metavar="FILE", help=meaning)
    show.add_argument("--game", help="cnc or wot, where the file does not say")
    add_exports(show)

    add_new(parser.command("new", new, "Make a legal character", "--game cnc --class ranger -o ranger.toml"))

    up = parser.command("level-up", _level_up, "Advance a Castles & Crusades character", "ranger.toml")
    up.add_argument("file", help="a TOML sheet")
    up.add_argument("name", nargs="?", help="which character, if the file has several")
    up.add_dice()

    parser.command("examples", _examples, "List the parties and bestiaries that are built in", "")


def _show(args: Args, console: Console) -> None:
    show_sheets(
        [each for file in args.files for each in sheets_from(file, args.game, console)], args, console
    )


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
