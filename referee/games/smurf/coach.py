"""A guided first game."""

from collections import Counter

from referee.core.coaching import CoachStep, set_up_step
from referee.core.messages import Message, all_of, sentences
from referee.games.smurf.drills import circle_in_words
from referee.games.smurf.rules import Smurf


def coach(game: Smurf, made: Counter[str]) -> list[CoachStep]:
    *_, gargamel = game.cast.values()
    return [
        set_up_step(Message("Deal all the cards, face down. Do not look at them!"), made),
        CoachStep(sentences(circle_in_words(game.cast), Message("{name} takes them all.", name=gargamel))),
        CoachStep(Message("{players}, turn your top cards together.", players=all_of(game.turn)), made["hand"] >= 1),
        CoachStep(
            Message("The stronger card takes both, and they go under that player's pile. Turn again!"),
            made["hand"] >= 2,
        ),
        CoachStep(
            Message("Two of the same is a battle. Keep turning: the first to turn that one again takes everything.")
        ),
        CoachStep(Message("You know it all! Play on, until somebody has every card."), bool(game.outcome)),
    ]
