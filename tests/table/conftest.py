from collections.abc import Iterator
from pathlib import Path

import pytest
from table.playing import small_table

from tablewright.table.campaign import Campaign


@pytest.fixture
def path(tmp_path: Path) -> Path:
    return tmp_path / "game.table"


@pytest.fixture
def table(path: Path) -> Iterator[Campaign]:
    with small_table(path, "cnc") as campaign:
        yield campaign
