"""A guided first game."""

from collections import Counter

from referee.core.coaching import CoachStep, set_up_step
from referee.core.messages import Message
from referee.core.vocabulary import colour_name
from referee.games.rainbow_rummy.rules import DoubleRainbow


def coach(game: DoubleRainbow, made: Counter[str]) -> list[CoachStep]:
    judged = made["R3"] + made["R4"] + made["R5"]
    high, *_, low = map(colour_name, game.colours)
    return [
        set_up_step(Message("Lay seven cards face down in a row. The rest are the draw pile."), made),
        CoachStep(Message("{name}, turn over the first card.", name=game.player), made["R1"] >= 1),
        CoachStep(
            Message(
                "Will the next card be higher or lower? Pick number or colour: {high} is high, and {low} is low.",
                high=high,
                low=low,
            ),
            made["call"] >= 1,
        ),
        CoachStep(Message("{name}, turn over the next card, and see.", name=game.player), bool(judged or game.shown)),
        CoachStep(
            Message("If you were right, you go again. If not, the next player gets that card, and the gap is filled.")
        ),
        CoachStep(Message("Keep calling! Get to the end of the row, and you win all of it."), made["R5"] >= 1),
        CoachStep(Message("You know it all! Collect every colour of the rainbow to win."), bool(game.outcome)),
    ]
