import pytest

from tablewright import Campaign
from tablewright.errors import InputError
from tablewright.simulate import Encounter

HERO = 'name = "Ash"\nhp = 9\nac = 15\nattacks = [{ name = "spear", damage = "1d6" }]\n'
FILE = 'game = "cnc"\n[[party]]\nsheet = "ash.toml"\ncount = 2\n[[foes]]\nname = "Rat"\nhp = 2\nac = 10\n'


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "ash.toml").write_text(HERO)
        (tmp_path / "fight.toml").write_text(text)
        return Encounter.read(tmp_path / "fight.toml", **options)

    return read


def test_sheets_are_found_beside_the_file_and_foes_come_in_order(read):
    more = '[[foes]]\nsheet = "example:cnc/bestiary"\nname = "goblin"\ncount = 3\nfight = 2\n'
    result = read(FILE + more).run(2, plain=True).to_dict()
    assert [each["name"] for each in result["characters"]] == ["Ash 1", "Ash 2"]
    assert [each["foes"] for each in result["in_a_row"]] == [
        [{"name": "Rat", "count": 1}],
        [{"name": "Goblin", "count": 3}],
    ]


@pytest.mark.parametrize(
    ("text", "place", "fix"),
    [
        ('suprise = "party"\n' + FILE, "line 1", "surprise"),
        (FILE.replace("count", "cuont"), "line 4", "count"),
        (FILE + "atacks = []", "line 9", "attacks"),
        (FILE + '[rules]\ncritcal = "max"', "line 10", "critical"),
        (FILE + '[tactics.foes]\ntarget = "weak"', "line 10", "weakest"),
        (FILE + "fight = 2", "Fight 1 has no foes", "[[foes]]"),
    ],
)
def test_errors_give_the_place_and_the_fix(read, text, place, fix):
    with pytest.raises(InputError) as caught:
        read(text)
    assert "fight.toml" in caught.value.message
    assert place in caught.value.message
    assert fix in caught.value.hint


def test_no_file_is_read_without_a_folder():
    with pytest.raises(InputError, match="folder"):
        Encounter.from_record({"game": "cnc", "party": [{"sheet": "ash.toml"}]})


def test_an_inline_foe_is_a_monster_unless_it_says_otherwise(read):
    assert "dead" in str(read(FILE).replay(1, 1))
    assert "dead" not in str(read(FILE + "monster = false").replay(1, 1))


def test_a_campaign_is_taken_as_it_stands(read, tmp_path):
    with Campaign.new(tmp_path / "game.db", game="cnc", rules="handbook") as campaign:
        campaign.do("add", sheets=[{"game": "cnc", "name": "Bo", "hp": 9, "ac": 10}], side="party")
        campaign.do("add", sheets=[{"game": "cnc", "name": "Imp", "hit_dice": "1d4", "ac": 10, "count": 3}])
        campaign.do("damage", targets="Imp 1", amount=20)
        campaign.do("damage", targets="Bo", amount=9)
        encounter = Encounter.from_campaign(campaign)
    result = encounter.run(2, plain=True).to_dict()
    assert (result["wipe"]["value"], result["rules"]["hit_ties"]) == (1, "hit")
    assert result["in_a_row"][0]["foes"] == [{"name": "Imp", "count": 2}]
    for count, report in encounter.vary("Imp", [1, 5], 1, plain=True).items():
        assert report.to_dict()["in_a_row"][0]["foes"] == [{"name": "Imp", "count": count}]
    assert read(FILE, base=encounter).run(1, plain=True).to_dict()["party"] == [{"name": "Bo", "count": 1}]
