"""Deals and plays games, as players would."""

from datetime import UTC, datetime, timedelta

import pytest

from referee.core.game import Illegal, Setup
from referee.games.registry import rulebook

FOX, OWL, BEAR, HARE, MOLE, WREN = NAMES = ("Fox", "Owl", "Bear", "Hare", "Mole", "Wren")


def setup(game, mode=None, players=2, **options):
    return Setup(game, mode or rulebook(game).usual_mode, NAMES[:players], options)


def deal(game, mode=None, players=2, **options):
    return rulebook(game).deal(setup(game, mode, players, **options))


def after(game, *moves):
    for move in moves:
        game, _ = game.play(move)
    return game


def refusal(game, move):
    with pytest.raises(Illegal) as refused:
        game.play(move)
    return str(refused.value)


class Clock:
    """A clock that moves only when it is told to."""

    def __init__(self):
        self.time = datetime(2026, 1, 2, 18, tzinfo=UTC)

    def __call__(self):
        return self.time

    def wait(self, seconds):
        self.time += timedelta(seconds=seconds)
