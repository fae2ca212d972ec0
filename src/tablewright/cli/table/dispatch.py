"""From typed words to the command that they name."""

from collections.abc import Iterable, Sequence

from tablewright.cli.parser import Parser
from tablewright.cli.table.acting import act
from tablewright.cli.table.commands import COMMANDS
from tablewright.cli.table.flags import add_form
from tablewright.cli.table.seat import VARIABLE, Seat
from tablewright.core.play.action import Action
from tablewright.core.play.forms import form
from tablewright.errors import InputError, TablewrightError, UnknownNameError, nearest, quoted, unknown
from tablewright.games import TITLES, game_named

_HELP = ("help", "--help", "-h")


def split_file(words: Sequence[str]) -> tuple[str, list[str]]:
    """The campaign's name, wherever it stands, and the other words."""
    path, rest, left = "", [], iter(words)
    for word in left:
        if word == "--":
            rest += [word, *left]
        elif word in ("-f", "--file") or word.startswith(("-f=", "--file=")):
            path = word.partition("=")[2] if "=" in word else next(left, "")
            if not path or path.startswith("--"):
                raise InputError("-f needs the name of a campaign's file.", "Write it as -f game.db.")
        else:
            rest.append(word)
    return path, rest


def parser_for(verb: str, action: type[Action] | None = None) -> Parser:
    """The parser of a hand-written command, or of an action."""
    parser = Parser(prog=f"tablewright table {verb}")
    if action:
        add_form(parser, form(action))
    summary, example = (action.summary(), action.example) if action else COMMANDS[verb][:2]
    parser.description = f"{summary}."
    parser.epilog = f"example: tablewright table -f game.db {verb} {example}".replace("%", "%%")
    if not action:
        COMMANDS[verb].add(parser)
    parser.add_json()
    return parser


def run(seat: Seat, words: Sequence[str]) -> None:
    rest = list(words)
    helping = any(word in _HELP[1:] for word in rest)
    verb = next((word for word in rest if not word.startswith("-")), None)
    if verb is None:
        if stray := [word for word in rest if word not in (*_HELP, "--json")]:
            raise InputError(f"{quoted(stray[0])} needs a command.", "See 'tablewright table --help'.")
        if seat.console.as_json and not helping:
            raise InputError("A command is needed.", "See 'tablewright table --help'.")
        _overview(seat)
        return
    rest.remove(verb)
    if verb == "help":
        run(seat, [*rest[:1], "--help"])
    elif verb in COMMANDS:
        COMMANDS[verb].run(parser_for(verb).parse_args(rest), seat)
    elif helping:
        _explain(seat, verb)
    else:
        action = _action(seat, verb)
        act(form(action), parser_for(verb, action).parse_args(rest), seat)


def _action(seat: Seat, verb: str) -> type[Action]:
    game = game_named(seat.campaign.game)
    if verb in game.actions:
        return game.actions[verb]
    known = [*COMMANDS, *game.actions]
    for other, title in TITLES.items():
        if verb in game_named(other).actions:
            raise UnknownNameError(
                f"{quoted(verb)} is a {title} command, and this campaign is {game.title}.",
                nearest("", known),
            )
    raise unknown("command", verb, known)


def _games(seat: Seat) -> list[str]:
    """Help must not depend on a campaign that can be opened."""
    try:
        return [seat.campaign.game]
    except TablewrightError:
        return list(TITLES)


def _explain(seat: Seat, verb: str) -> None:
    games = [game_named(name) for name in _games(seat)]
    found = {game.actions[verb]: game.title for game in games if verb in game.actions}
    if not found and len(games) > 1:
        raise unknown("command", verb, [*COMMANDS, *(each for game in games for each in game.actions)])
    for action, title in (found or {_action(seat, verb): ""}).items():
        text = parser_for(verb, action).format_help()
        print(f"In {title}:\n{text}" if len(found) > 1 else text.rstrip())


def _overview(seat: Seat) -> None:
    from tablewright.core.actions import SHARED

    def listed(title: str, rows: Iterable[tuple[str, str]]) -> None:
        print(f"\n{title}:", *(f"  {verb:<12}{summary}" for verb, summary in rows), sep="\n")

    print("usage: tablewright table [-f FILE] [COMMAND ...]\n")
    print(f"Run a campaign. -f FILE or {VARIABLE} names it; with no command, this is a prompt.")
    listed("the campaign", ((verb, command.summary) for verb, command in COMMANDS.items()))
    listed("actions", ((action.verb, action.summary()) for action in SHARED))
    for game in map(game_named, _games(seat)):
        listed(game.title, ((action.verb, action.summary()) for action in game.referee.actions))
    print("\nEach command has its own --help.\nexample: tablewright table -f game.db new --game cnc")
