"""The games that have a demo. Each hands over pixels, seats and its set-up, as a family would, and never its truth."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from referee.core.seats import Seat
from samples.games import game_module, games_in
from vision.core.frame import Frame


@dataclass(frozen=True)
class Demo:
    """A game's demo: the seats and the film for each seed, and the options that it is played with."""

    film: Callable[[int], tuple[tuple[Seat, ...], Iterator[Frame]]]
    options: Mapping[str, int]


_MODULES = {game: game_module("simulator", game, "demo") for game in games_in("simulator")}
DEMOS = {game: Demo(module.demo_game, getattr(module, "OPTIONS", {})) for game, module in _MODULES.items()}
"""A game's `demo.py` has `demo_game`, and `OPTIONS` if it is not played in the usual way."""
