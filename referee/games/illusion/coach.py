"""A guided first game."""

from collections.abc import Mapping

from referee.core.coaching import Step
from referee.core.game import Game
from referee.games.illusion.rules import Illusion


def coach(game: Game, made: Mapping[str, int]) -> list[Step]:
    assert isinstance(game, Illusion)
    name, colour = game.players[game.seat], game.arrow or "of the arrow's colour"
    return [
        Step("Lay the arrows face down, and the colour cards face up. No peeking at the backs!"),
        Step(f"{name}, turn over an arrow, and lay one colour card where it points.", made["turn-arrow"] >= 1),
        Step(
            f"{name}, take the next card. Less {colour} goes nearer the arrow, and more goes further.",
            made["insert"] >= 1,
        ),
        Step(f"{name}, add a card too. It may go between two others.", made["insert"] >= 2),
        Step("Take turns. If you think that the row is wrong, do not add a card. Challenge!", made["challenge"] >= 1),
        Step("Turn the row over. The numbers on the backs must never go down.", game.rounds >= 1),
        Step("Whoever was right keeps the arrow. Clear the row away."),
        Step("You know it all! Play on, and collect the arrows.", game.outcome is not None),
    ]
