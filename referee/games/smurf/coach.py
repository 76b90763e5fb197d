"""A guided first game."""

from collections.abc import Mapping

from referee.core.coaching import Step
from referee.core.game import Game
from referee.core.words import listed
from referee.games.smurf.rules import Smurf


def coach(game: Game, made: Mapping[str, int]) -> list[Step]:
    assert isinstance(game, Smurf)
    smurf, smurfette, papa, gargamel = game.cast.values()
    return [
        Step("Deal all the cards, face down. Do not look at them!"),
        Step(f"{smurf} takes {smurfette}. {smurfette} takes {papa}. {papa} takes {smurf}. {gargamel} takes them all."),
        Step(f"{listed(game.turn)}, turn your top cards together.", made["hand"] >= 1),
        Step("The stronger card takes both, and they go under that player's pile. Turn again!", made["hand"] >= 2),
        Step("Two of the same is a battle. Keep turning: the first to turn that one again takes everything."),
        Step("You know it all! Play on, until somebody has every card.", game.outcome is not None),
    ]
