"""Finds out whose turn it is after a stretch that the camera did not see. A wrong call leaves the row as it was."""

from collections.abc import Mapping
from contextlib import suppress

from referee.core.calls import Choice, Question
from referee.core.game import Illegal
from referee.core.messages import Message, verbatim
from referee.games.rainbow_rummy.moves import ResumeTurn, TakeRow
from referee.games.rainbow_rummy.rules import DoubleRainbow


def ways_to_resume(game: DoubleRainbow, gifts: Mapping[str, str | None]) -> list[ResumeTurn]:
    """Return a way for each player whose turn it can be, the likeliest first.

    `gifts` are the labels of the cards that have newly turned up outside the row, each with the player it lies by.
    """
    left = {name: [label for label, holder in gifts.items() if holder == name] for name in game.players}
    cards: list[str | None] = []
    while any(left.values()):
        heir = game.players[(game.seat + len(cards) + 1) % len(game.players)]
        cards.append(left[heir].pop() if left[heir] else None)
    ways = []
    for seat in game.seats_from(game.seat + len(cards)):
        with suppress(Illegal):
            game.play(way := ResumeTurn(game.players[seat], tuple(cards)))
            ways.append(way)
    return ways


def whose_turn(ways: list[ResumeTurn], *, needs_a_tap: bool) -> Question:
    """Return the question that picks one of the ways."""
    choices = tuple(Choice(verbatim(way.by), way) for way in ways)
    return Question("turn", Message("I could not see for a while. Whose turn is it?"), choices, needs_a_tap)


def who_won_the_row(game: DoubleRainbow, likeliest: str | None, *, needs_a_tap: bool = False) -> Question:
    """Return the question on a row that ended unseen."""
    first = game.seat_of(likeliest) if likeliest else game.seat
    takers = [Choice(verbatim(game.players[seat]), TakeRow(game.players[seat])) for seat in game.seats_from(first)]
    choices = (*takers, Choice(Message("Nobody: we dealt again"), TakeRow()))
    return Question("row", Message("I missed the end of that row. Who won it?"), choices, needs_a_tap)
