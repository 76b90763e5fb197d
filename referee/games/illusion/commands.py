"""What the players can tell the camera about an Illusion row."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Protocol

from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message
from referee.core.observer import Observer
from referee.games.illusion.moves import Challenge, Insert, Measured, Printed, ReadBacks, TurnArrow
from referee.games.illusion.observer import IllusionObserver
from referee.games.illusion.reveal import Reveal
from referee.games.illusion.rules import NO_PEEKING, Illusion
from referee.observation.bias import Check
from referee.observation.colours import Colour, FaceStyle, Measure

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
        self._settle(ReadBacks(in_order), in_order=in_order)

    def type_in(self, figures: Sequence[int | None], place: int | None, game_id: str | None) -> tuple[str, list[Check]]:
        """Take the printed figures, or only the one at `place`, and settle the challenge if those so far decide it.

        Return the challenge's name, and the checks of all its figures.
        """
        reveal = self._revealed()
        faces = reveal.reading.faces
        if len(figures) != len(faces):
            raise Illegal(
                Message("The row has {count} cards, so it needs {count} numbers or blanks.", count=len(faces))
            )
        printed = tuple(
            new if place in (None, index) else old
            for index, (old, new) in enumerate(zip_longest(reveal.printed, figures))
        )
        name = f"{game_id}/{reveal.id}"
        colour = reveal.reading.colour
        checks = [
            Check(colour, round(face.shares[colour].percent + face.offsets.get(colour, 0), 2), figure, name)
            for face, figure in zip(faces, printed, strict=True)
            if figure is not None
        ]
        if (in_order := replace(reveal, printed=printed).in_order_by_backs) is not None:
            move = ReadBacks(in_order) if None in printed else Printed(tuple(check.printed for check in checks))
            self._settle(move, in_order=in_order)
        reveal.printed = printed
        return name, checks

    def front(self, place: int, *, masked: bool) -> tuple[Measure, FaceStyle] | None:
        """Return a card of the challenged row, if it has so many, and how to picture it."""
        reading = self._revealed().reading
        return (reading.faces[place], reading.colour if masked else None) if place < len(reading.faces) else None

    def colour_aid(self, card_id: int, *, hatched: bool) -> tuple[Measure, FaceStyle] | None:
        """Return a front to picture with a pattern on each ink, or with the round's colour alone."""
        face = self._observer.fronts_in_play(self._game).get(card_id)
        return (face, "hatched" if hatched else self._game.arrow) if face else None

    def _revealed(self) -> Reveal:
        if (reveal := self._observer.revealed(self._game)) is None:
            raise Illegal(NO_PEEKING)
        return reveal

    def _settle(self, move: Move, *, in_order: bool) -> None:
        """Play the verdict, or put it in the place of one that says otherwise."""
        if self._game.challenged:
            self._scorer.play(move)
            return
        reveal = self._revealed()
        if reveal.taker(self._game) != (reveal.game.last_player if in_order else reveal.game.player):
            self._scorer.overrule_last([Measured, Printed, ReadBacks], move)
