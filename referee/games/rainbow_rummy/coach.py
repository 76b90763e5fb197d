"""A guided first game."""

from collections.abc import Mapping

from referee.core.coaching import Step
from referee.core.game import Game
from referee.games.rainbow_rummy.rules import DoubleRainbow


def coach(game: Game, made: Mapping[str, int]) -> list[Step]:
    assert isinstance(game, DoubleRainbow)
    name, turned, (high, *_, low) = game.players[game.seat], made["turn"] + made["show"], game.colours
    return [
        Step("Lay seven cards face down in a row. The rest are the draw pile."),
        Step(f"{name}, turn over the first card.", turned >= 1),
        Step(
            f"Will the next card be higher or lower? Pick number or colour: {high} is high, and {low} is low.",
            made["call"] >= 1,
        ),
        Step(f"{name}, turn over the next card, and see.", turned >= 2),
        Step("If you were right, you go again. If not, the next player gets that card, and the gap is filled."),
        Step("Keep calling! Get to the end of the row, and you win all of it.", any(game.scores.values())),
        Step("You know it all! Collect every colour of the rainbow to win.", game.outcome is not None),
    ]
