"""A game by its name, loaded on first use. The only shared module that names both."""

from importlib import import_module
from typing import TYPE_CHECKING

from tablewright.errors import unknown

if TYPE_CHECKING:
    from tablewright.core.game import Game

TITLES = {"cnc": "Castles & Crusades", "wot": "Wheel of Time"}


def game_named(name: object) -> "Game":
    key = str(name).strip().lower()
    if key not in TITLES:
        raise unknown("game", name, TITLES)
    game: Game = import_module(f"tablewright.{key}.game").GAME
    return game
