"""A guided first game."""

from collections import Counter

from referee.core.coaching import CoachStep, set_up_step
from referee.core.messages import Message
from referee.games.memory.rules import Memory


def coach(game: Memory, made: Counter[str]) -> list[CoachStep]:
    return [
        set_up_step(Message("Mix the cards, and lay them face down in rows."), made),
        CoachStep(Message("{name}, turn two cards over where they lie.", name=game.player), game.turns >= 1),
        CoachStep(Message("Keep a pair, and go again. Turn any others back, and remember them!"), any(game.won)),
        CoachStep(Message("You know it all! Play on, until every pair is found."), bool(game.outcome)),
    ]
