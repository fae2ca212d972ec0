import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablewright.cnc.game import GAME
from tablewright.cnc.sheets.roster import COLUMNS, from_row, knows_column, to_row
from tablewright.cnc.sheets.sheet import Sheet
from tablewright.dice.sources import SeededDice
from tablewright.errors import InputError

GOBLIN = {"Name": "Goblin", "HP": "4", "AC": "15"}
TEXT = st.text('ab 12dx+-,;(){}[]"\n\r=or', min_size=1).filter(str.strip)


def test_headers_match_in_any_case_and_by_synonym():
    row = {
        "NAME": "Goblin",
        "qty": "2.0",
        "Hit Points": "4; 3",
        "armour class": "15",
        "Saves": "P",
        "MV": "20 ft.",
    }
    sheet = Sheet.read(from_row(row))
    assert (sheet.count, sheet.hp, sheet.ac, sheet.move) == (2, (4, 3), 15, 20)
    assert sheet.primes == ("str", "dex", "con")
    assert not knows_column("Alignment")


def test_or_parts_one_routine_from_the_next():
    assert from_row({"Attacks": "2 claws +3 (1d4) and bite (1d8) or tail 1d6"})["attacks"] == [
        {"name": "claws", "times": 2, "bonus": 3, "damage": "1d4", "routine": 1},
        {"name": "bite", "damage": "1d8", "routine": 1},
        {"name": "tail", "damage": "1d6", "routine": 2},
    ]


def test_to_hit_and_damage_columns_fill_in_the_attack():
    record = from_row({"Weapon": "spear", "To Hit": "+1", "Damage": "1d6+1"})
    assert record["attacks"] == [{"name": "spear", "bonus": 1, "damage": "1d6+1"}]


def test_xp_is_earned_by_a_character_and_awarded_for_a_creature():
    assert "xp" in from_row({"Class": "fighter", "XP": "100"})
    assert from_row({"XP": "5+1"})["xp_award"] == "5+1"


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"Damge": "1d6"}, "Did you mean 'Damage'"),
        ({"Level": "2.5"}, "Column 'Level'.*whole number"),
        ({"Saves": "Q"}, "Column 'Saves'"),
        ({"Hit Points": "5"}, "Another column"),
        ({"Attacks": "bite (1d8)", "Damage": "1d6"}, "one place only"),
        ({"More": "{ gold = "}, "inline TOML or JSON"),
    ],
)
def test_a_cell_that_cannot_be_used_is_never_ignored(cells, words):
    with pytest.raises(InputError, match=words):
        from_row(GOBLIN | cells)


def test_a_new_character_reads_back_from_its_row():
    for seed in range(30):
        sheet = GAME.new_sheet({}, GAME.house_rules(), SeededDice(seed))
        assert Sheet.read(from_row(to_row(sheet))) == sheet


@given(TEXT, TEXT)
def test_awkward_text_reads_back_from_its_row(one, other):
    attacks = [{"name": one, "damage": "1d6"}, {"name": other, "damage": "2", "bonus": 0}]
    record = {
        "name": one,
        "hp": 4,
        "ac": 9,
        "attacks": attacks,
        "tags": other,
        "notes": one,
        "unread": [other],
    }
    sheet = Sheet.read(record)
    assert Sheet.read(from_row(to_row(sheet))) == sheet


@given(st.dictionaries(st.sampled_from([each.headers[0] for each in COLUMNS.columns]), TEXT, max_size=3))
def test_any_cells_give_a_record_or_a_message(cells):
    try:
        assert from_row(cells)["game"] == "cnc"
    except InputError as error:
        assert error.message


@pytest.mark.parametrize(
    ("cell", "armor", "shield"),
    [("Leather & shield", "Leather", True), ("Shield", None, True), ("None", None, False)],
)
def test_armor_and_shield_share_a_cell(cell, armor, shield):
    sheet = GAME.sheet.read(GAME.from_row({"Name": "Hob", "Class": "fighter", "Armor": cell}))
    assert (sheet.armor, sheet.shield) == (armor, shield)
