"""A guided first game."""

from collections import Counter

from referee.core.coaching import CoachStep, set_up_step
from referee.core.messages import Message
from referee.core.vocabulary import colour_name
from referee.games.illusion.rules import Illusion


def coach(game: Illusion, made: Counter[str]) -> list[CoachStep]:
    name = game.player
    colour = colour_name(game.arrow) if game.arrow else Message("of the arrow's colour")
    return [
        set_up_step(Message("Lay the arrows face down, and the colour cards face up. No peeking at the backs!"), made),
        CoachStep(
            Message("{name}, turn over an arrow, and lay one colour card where it points.", name=name),
            made["turn-arrow"] >= 1,
        ),
        CoachStep(
            Message(
                "{name}, take the next card. Less {colour} goes nearer the arrow, and more goes further.",
                name=name,
                colour=colour,
            ),
            made["insert"] >= 1,
        ),
        CoachStep(Message("{name}, add a card too. It may go between two others.", name=name), made["insert"] >= 2),
        CoachStep(
            Message("Take turns. If you think that the row is wrong, do not add a card. Challenge!"),
            made["challenge"] >= 1,
        ),
        CoachStep(Message("Turn the row over. The numbers on the backs must never go down."), game.rounds >= 1),
        CoachStep(Message("Whoever was right keeps the arrow. Clear the row away.")),
        CoachStep(Message("You know it all! Play on, and collect the arrows."), bool(game.outcome)),
    ]
