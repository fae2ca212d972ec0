import io
import json

import pytest

from tablewright import read_sheets


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_show_reads_a_paste(command, monkeypatch):
    paste = b"Goblin (HD 1d6, AC 15, short sword 1d6, saves P)"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(paste)))
    (sheet,) = json.loads(command("sheet", "show", "-", "--json")[1])["sheets"]
    assert (sheet["name"], sheet["ac"]) == ("Goblin", 15)


def test_exports_never_replace_their_source(command):
    assert command("sheet", "show", "example:wot/party", "--csv", "a.csv", "--html", "a.html")[0] == 0
    assert command("sheet", "show", "a.csv", "--toml", "a.csv")[0] == 2
    assert read_sheets("a.csv")[0].name in command("sheet", "examples")[1]


@pytest.mark.parametrize("game", ["cnc", "wot"])
def test_new_repeats_from_a_seed_and_never_overwrites(command, game, tmp_path):
    words = ("sheet", "new", "--game", game, "--seed", 4)
    assert command(*words, "-o", "a.toml")[0] == 0
    assert command(*words, "--name", "Other", "-o", "a.toml")[0] == 2
    assert command(*words)[1] == (tmp_path / "a.toml").read_text(encoding="utf-8")


def test_a_bad_answer_is_asked_again(command, monkeypatch):
    terminal = io.StringIO("rangr\nranger\n")
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    code, out, err = command("sheet", "new", "--game", "cnc", "--name", "Ash", "--race", "elf", "--seed", 1)
    assert (code, "Did you mean 'ranger'?" in err, 'class = "ranger"' in out) == (0, True, True)


def test_level_up_keeps_comments(command, tmp_path):
    path = tmp_path / "a.toml"
    text = command("sheet", "new", "--game", "cnc", "--class", "fighter", "--seed", 1)[1]
    path.write_text("# Mine\n" + text, encoding="utf-8")
    assert command("sheet", "level-up", path, "--rolled", 7)[0] == 0
    assert path.read_text(encoding="utf-8").startswith("# Mine\n")
    assert read_sheets(path)[0].to_dict()["level"] == 2
