"""Finds each game's art and simulator by its name: `rainbow-rummy` has the folders `rainbow_rummy`."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from referee.games.registry import RULEBOOKS


def games_in(package: str) -> list[str]:
    """Return the games that have a folder in `samples.art` or in `samples.simulator`, in their usual order."""
    return [game for game in RULEBOOKS if find_spec(_folder(package, game))]


def game_module(package: str, game: str, module: str) -> ModuleType:
    return import_module(f"{_folder(package, game)}.{module}")


def _folder(package: str, game: str) -> str:
    return f"samples.{package}.{game.replace('-', '_')}"
