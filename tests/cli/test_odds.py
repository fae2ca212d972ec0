import csv
import json
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from tablewright import odds
from tablewright.cli import charts


def test_json(command):
    result = json.loads(command("odds", "2d6", "--at-least", 7, "--at-most", 2, "--json")[1])
    assert (result["min"], result["max"], len(result["outcomes"])) == (2, 12, 11)
    assert [result[key]["exact"] for key in ("mean", "at_least", "at_most")] == ["7", "7/12", "1/36"]


def test_open_ended_dice_say_so(command):
    result = json.loads(command("odds", "d6!", "--json")[1])
    assert result["max"] is None
    assert result["remainder"]["value"] > 0
    assert "no highest total" in command("odds", "d6!")[1]


def test_comparison_ignores_comments(command):
    result = json.loads(command("odds", "d6 # axe", "--vs", "d6 # bow", "--vs", "7", "--json")[1])
    assert [each["beats_first"]["exact"] for each in result["vs"]] == ["5/12", "1"]


def test_too_many_expressions(command):
    assert command("odds", "d6", *["--vs", "d4"] * 5)[0] == 0
    assert command("odds", "d6", *["--vs", "d4"] * 6)[0] == 2


@pytest.mark.parametrize(
    "texts", [["5"], ["d1000"], ["1000d6"], ["d6!"], ["-d6!"], ["d6!-d6!"], ["d4*d4*100"], ["d4", "100d6"]]
)
def test_bins_are_few_and_lose_nothing(texts):
    rows = charts.bins([odds(text) for text in texts], 40)
    assert len(rows) <= 40
    for column in range(len(texts)):
        assert sum(row.shares[column] or 0 for row in rows) == pytest.approx(1)


def test_bins_of_spaced_totals_are_even():
    assert {round(row.shares[0], 6) for row in charts.bins([odds("d120*7")], 40)} == {0.025}


def test_csv_is_exact_and_holds_no_formula(command, tmp_path):
    path = tmp_path / "odds.csv"
    assert command("odds", "-2d6", "--csv", path)[0] == 0
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert (rows[0]["expression"], rows[0]["total"]) == ("'-2d6", "-12")
    assert sum(Fraction(int(row["numerator"]), int(row["denominator"])) for row in rows) == 1


def test_svg_keeps_labels_as_text(command, tmp_path):
    path = tmp_path / "odds.svg"
    assert command("odds", "2d6[<b>&\x01]", "--vs", "d12", "--svg", path)[0] == 0
    picture = ElementTree.parse(path).getroot()
    assert "<b>&" in picture.findtext("{*}title")
    assert len(picture.findall("{*}rect/{*}title")) == 11 + 12


def test_a_file_that_cannot_be_saved_exits_1(command, tmp_path):
    code, out, _ = command("odds", "d6", "--csv", tmp_path / "missing" / "odds.csv", "--json")
    assert (code, json.loads(out)["error"]["code"]) == (1, "storage")
