import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tablewright.cli import build_parser

ROOT = Path(__file__).parent.parent.parent


def python(*words, **environment):
    return subprocess.run([sys.executable, *words], capture_output=True, env={**os.environ, **environment})


def parsers(parser):
    yield parser
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for each in action.choices.values():
                yield from parsers(each)


def test_json_is_one_object_and_hints_go_elsewhere(command):
    code, out, err = command("roll", "2d6!kh1", "--rolled", "2,5", "--json")
    assert (code, json.loads(out)["total"]) == (0, 5)
    assert "2d6!!kh1" in err


def test_times_repeats_from_one_seed(command):
    assert json.loads(command("roll", "d20", "--times", 3, "--seed", 0, "--json")[1])["totals"] == [18, 9, 1]


def test_a_leading_minus_is_not_a_flag(command):
    assert command("roll", "-1d4", "--rolled", 3)[1] == "-1d4 (3) = -3\n"


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("roll 1d20 please", "notation"),
        ("roll 2d6 --rolled 3", "dice_needed"),
        ("roll 9999999d6", "limit"),
        ("roll 1000d6 --times 1000", "limit"),
        ("roll d6 --times 0", "bad_input"),
        ("roll d6 --sed 1", "bad_input"),
        ("roll", "bad_input"),
        ("rol d6", "unknown_name"),
        ("", "bad_input"),
    ],
)
def test_bad_input_exits_2_with_a_json_error(command, words, kind):
    code, out, err = command(*words.split(), "--json")
    error = json.loads(out)["error"]
    assert (code, error["code"]) == (2, kind)
    assert "hint" in error
    assert err.startswith(f"Error: {error['message']}\n")


def test_colour_on_a_terminal_only(command, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in command("roll", "d6 # \x1b[31m red")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[1m" in command("roll", "d6")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in command("roll", "d6")[1]


@pytest.mark.parametrize(("name", "shown"), [("roll", b"[?]"), ("odds", b"####")])
def test_an_ascii_console(name, shown):
    done = python("-m", "tablewright", name, "2d6[火]", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert shown in done.stdout


def test_roll_imports_nothing_heavy():
    script = "import sys; from tablewright.cli import main; main(['roll', 'd20']); print(*sys.modules)"
    modules = set(python("-c", script).stdout.decode().split())
    assert "tablewright.dice" in modules
    assert not modules & {"rich", "pydantic", "flint"}


def test_every_help_has_an_example_that_parses():
    top = build_parser()
    for parser in parsers(top):
        assert "example: tablewright" in parser.format_help(), parser.prog
        assert "run" in top.parse_args(shlex.split(parser.epilog)[2:]), parser.prog


def test_every_command_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    names = [parser.prog.removeprefix("tablewright ") for parser in parsers(build_parser())][1:]
    assert [name for name in names if not re.search(rf"(tablewright |`){name}\b", manual)] == []
