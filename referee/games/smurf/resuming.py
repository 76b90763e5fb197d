"""Finds out who plays whom after a stretch that the camera did not see."""

from collections.abc import Sequence

from referee.core.calls import Choice, Question
from referee.core.game import Game
from referee.core.messages import Message, all_of
from referee.core.seats import Seat, likely_movers
from referee.games.smurf.moves import ResumeDuel
from referee.games.smurf.rules import Smurf


class DuelRecovery:
    """The ways in which play may go on after a gap. A battle may still be on only while cards lie where it was."""

    def __init__(self, game: Smurf, *, battle_lies: bool) -> None:
        self.game = game
        """As it stood after the gap. Any move makes another object of it."""
        ways = [ResumeDuel(turn) for turn in game.coming_turns]
        if game.battle:
            going_on = [ResumeDuel(ways[0].players, battle=True)] if battle_lies else []
            ways = [*going_on, *ways[1:], ways[0]]
        self.ways = ways
        """The likeliest first."""

    def leads_to(self, game: Game | None) -> bool:
        return any(self.game.after(way) == game for way in self.ways)

    def likely_ways(self, arms: Sequence[float | None], seats: Sequence[Seat]) -> list[ResumeDuel]:
        """Return the ways that fit the arms which turned the next cards, the likeliest first."""
        turns = likely_movers([way.players for way in self.ways], arms, seats)
        return [way for turn in turns for way in self.ways if way.players == turn]


def who_plays(ways: list[ResumeDuel], *, needs_a_tap: bool) -> Question:
    """Return the question that picks one of the ways."""
    choices = tuple(Choice(Message("The battle goes on") if way.battle else all_of(way.players), way) for way in ways)
    return Question("turn", Message("I could not see for a while. Who plays now?"), choices, needs_a_tap)
