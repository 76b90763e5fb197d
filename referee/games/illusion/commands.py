"""What the players can tell the camera about an Illusion row."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message
from referee.core.observer import Observer
from referee.games.illusion.moves import Challenge, Insert, Measured, Printed, ReadBacks, TurnArrow
from referee.games.illusion.observer import IllusionObserver
from referee.games.illusion.reveal import Reveal
from referee.games.illusion.rules import NO_PEEKING, Illusion
from referee.observation.bias import Check
from referee.observation.colours import Colour

NO_ROW = Message("The camera is not following a game of Illusion. Start one on the Play page.")


class Scorer(Protocol):
    """Whoever plays the moves."""

    def play(self, move: Move) -> object: ...

    def overrule_last(self, kinds: Sequence[type[Move]], instead: Move | None) -> None: ...


class RowCommands:
    """Taps on the row. Each raises `Illegal`, or what the scorer raises."""

    def __init__(self, observer: Observer, game: Game | None, scorer: Scorer) -> None:
        if not (isinstance(observer, IllusionObserver) and isinstance(game, Illusion)):
            raise Illegal(NO_ROW)
        self._observer = observer
        self._game = game
        self._scorer = scorer

    def challenge(self) -> None:
        self._scorer.play(Challenge(self._game.player))

    def choose(self, card_id: int, role: str) -> None:
        """Give a card its role. One that was booked, and turns out to be no part of the row, is struck out."""
        length = self._observer.choose(card_id, role, self._game)
        if role == "stranger" and len(self._game.row) > max(length, 1):
            self._scorer.overrule_last([Insert], None)

    def set_colour(self, colour: Colour) -> None:
        if self._game.challenged:
            raise Illegal(Message("Settle the challenge, or undo it, before you change the colour."))
        if self._game.arrow is None:
            self._scorer.play(TurnArrow(colour))
        elif colour != self._game.arrow:
            self._scorer.overrule_last([TurnArrow], TurnArrow(colour))

    def decide(self, *, in_order: bool) -> None:
        """Settle the challenge by the backs, which outrank the camera (I9)."""
        if self._game.challenged:
            self._scorer.play(ReadBacks(in_order))
        else:
            self._overrule(self._revealed(), ReadBacks(in_order), in_order=in_order)

    def type_in(self, figures: Sequence[int | None], game_id: str | None) -> tuple[str, list[Check]]:
        """Take the printed figures, which settle the challenge if all are there. Return its name and their checks."""
        reveal = self._revealed()
        faces = reveal.reading.faces
        if len(figures) != len(faces):
            raise Illegal(
                Message("The row has {count} cards, so it needs {count} numbers or blanks.", count=len(faces))
            )
        name = f"{game_id}/{reveal.id}"
        colour = reveal.reading.colour
        checks = [
            Check(colour, round(face.shares[colour].percent + face.offsets.get(colour, 0), 2), figure, name)
            for face, figure in zip(faces, figures, strict=True)
            if figure is not None
        ]
        if len(percents := tuple(check.printed for check in checks)) == len(figures):
            if self._game.challenged:
                self._scorer.play(Printed(percents))
            else:
                self._overrule(reveal, Printed(percents), in_order=all(a <= b for a, b in pairwise(percents)))
        reveal.printed = tuple(figures)
        return name, checks

    def picture(self, place: int, *, masked: bool) -> bytes | None:
        reading = self._revealed().reading
        if place >= len(reading.faces):
            return None
        return reading.faces[place].picture(reading.colour if masked else None)

    def _revealed(self) -> Reveal:
        if (reveal := self._observer.revealed(self._game)) is None:
            raise Illegal(NO_PEEKING)
        return reveal

    def _overrule(self, reveal: Reveal, instead: Move, *, in_order: bool) -> None:
        if reveal.taker(self._game) != (reveal.game.last_player if in_order else reveal.game.player):
            self._scorer.overrule_last([Measured, Printed, ReadBacks], instead)
