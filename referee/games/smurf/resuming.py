"""Finds out who plays whom after a stretch that the camera did not see."""

from collections.abc import Sequence

from referee.core.calls import Choice, Question
from referee.core.messages import Message, all_of
from referee.core.seats import Seat, likely_movers
from referee.games.smurf.moves import ResumeDuel
from referee.games.smurf.rules import Smurf


def ways_to_resume(game: Smurf, *, battle_lies: bool) -> list[ResumeDuel]:
    """Return how play may go on, the likeliest first. A battle may still be on only while cards lie where it was."""
    turns = game.coming_turns
    if not game.battle:
        return [ResumeDuel(turn) for turn in turns]
    over = [ResumeDuel(turn) for turn in (*turns[1:], turns[0])]
    return [ResumeDuel(turns[0], battle=True), *over] if battle_lies else over


def borne_out(ways: list[ResumeDuel], arms: Sequence[float | None], seats: Sequence[Seat]) -> list[ResumeDuel]:
    """Return the ways that fit the arms which turned the next cards, the likeliest first."""
    turns = likely_movers([way.players for way in ways], arms, seats)
    return [way for turn in turns for way in ways if way.players == turn]


def who_plays(ways: list[ResumeDuel], *, needs_a_tap: bool) -> Question:
    """Return the question that picks one of the ways."""
    choices = tuple(Choice(Message("The battle goes on") if way.battle else all_of(way.players), way) for way in ways)
    return Question("turn", Message("I could not see for a while. Who plays now?"), choices, needs_a_tap)
