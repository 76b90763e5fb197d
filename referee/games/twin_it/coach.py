"""A guided first game."""

from collections import Counter

from referee.core.coaching import CoachStep, set_up_step
from referee.core.game import Game
from referee.core.messages import Message


def coach(game: Game, made: Counter[str]) -> list[CoachStep]:
    first, second, *_ = game.players * 2
    won = sum(game.scores.values())
    return [
        set_up_step(Message("Share the cards out, so that everyone has a pile of the same size."), made),
        CoachStep(Message("{name}, flip your top card away from you, onto the table.", name=first), made["flip"] >= 1),
        CoachStep(
            Message("Now {name} flips one. Look at the table, and at the tops of the piles.", name=second),
            made["flip"] >= 2,
        ),
        CoachStep(
            Message("Take turns. When you see two cards that are just the same, slap one hand on each!"), won >= 1
        ),
        CoachStep(Message("Those twins are one set. Lay them side by side in front of you.")),
        CoachStep(Message("Careful! Some cards only look alike. A wrong slap costs you a pair.")),
        CoachStep(Message("A third twin of a won pair steals it: slap the pair and the card.")),
        CoachStep(Message("Now find the next set."), won >= 2),
        CoachStep(Message("You know it all! Play on, until somebody has enough sets."), bool(game.outcome)),
    ]
