from collections.abc import Iterator
from pathlib import Path

import pytest
from table.playing import GAMES, PARTY_FIRST, small_table

from tablewright.table.campaign import Campaign


@pytest.fixture(params=GAMES)
def table(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[Campaign]:
    with small_table(tmp_path / "game.table", request.param) as campaign:
        yield campaign


@pytest.fixture
def fight(table: Campaign) -> Campaign:
    """Round 1, in the order Ash, Bron, Goblin 1, Goblin 2."""
    table.do("fight", initiative=PARTY_FIRST, seed=1)
    return table
