"""Campaigns saved by earlier releases. Add to the fixtures when the format changes, and never remake one."""

from pathlib import Path

import pytest
from table.playing import GAMES, card

from tablewright.table.campaign import Campaign


@pytest.mark.parametrize("game", GAMES)
def test_a_format_1_campaign_opens_plays_on_and_undoes_to_the_start(game, path):
    path.write_bytes((Path(__file__).with_name("fixtures") / f"format-1-{game}.sqlite").read_bytes())
    with Campaign(path) as table:
        saved = table.status()
        assert (table.game, len(saved["order"]), saved["can_redo"]) == (game, 8, True)
        assert "Shaken" in [each["name"] for each in card(table, "Foe 4")["effects"]]
        assert table.redo().text() == "Redone: A horn sounds."
        for seed in range(3):
            table.do("auto", once=True, seed=seed)
        for _ in range(4):
            table.undo()
        assert table.status()["characters"] == saved["characters"]
        while table.status()["can_undo"]:
            table.undo()
        assert (table.status()["characters"], table.status()["round"]) == ([], None)
