"""A guided first game."""

from collections import Counter

from referee.core.coaching import CoachStep
from referee.core.messages import Message
from referee.core.vocabulary import colour_name
from referee.games.rainbow_rummy.rules import DoubleRainbow


def coach(game: DoubleRainbow, made: Counter[str]) -> list[CoachStep]:
    turned = made["turn"] + made["show"]
    high, *_, low = map(colour_name, game.colours)
    return [
        CoachStep(Message("Lay seven cards face down in a row. The rest are the draw pile.")),
        CoachStep(Message("{name}, turn over the first card.", name=game.player), turned >= 1),
        CoachStep(
            Message(
                "Will the next card be higher or lower? Pick number or colour: {high} is high, and {low} is low.",
                high=high,
                low=low,
            ),
            made["call"] >= 1,
        ),
        CoachStep(Message("{name}, turn over the next card, and see.", name=game.player), turned >= 2),
        CoachStep(
            Message("If you were right, you go again. If not, the next player gets that card, and the gap is filled.")
        ),
        CoachStep(
            Message("Keep calling! Get to the end of the row, and you win all of it."), any(game.scores.values())
        ),
        CoachStep(Message("You know it all! Collect every colour of the rainbow to win."), bool(game.outcome)),
    ]
