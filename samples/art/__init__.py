"""The decks that ship, one folder for each game."""

from importlib import import_module
from types import ModuleType


def art_of(game: str, module: str) -> ModuleType:
    """Return a module of the folder that has the game's name."""
    return import_module(f"samples.art.{game.replace('-', '_')}.{module}")
