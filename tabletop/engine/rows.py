"""What the players tell the camera about an Illusion row. Each raises `Illegal`, or what the scorekeeper raises."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from msgspec.structs import replace

from referee.core.game import Illegal, Move
from referee.games.illusion.moves import Challenge, Insert, Measured, Printed, TurnArrow, Verdict
from referee.games.illusion.observer import IllusionObserver
from referee.games.illusion.observer.reveal import Reveal
from referee.games.illusion.rules import Illusion
from referee.observation.bias import Check
from referee.observation.colours import Colour
from tabletop.engine.referee import CameraReferee

_MOST_CHECKS = 160


class RowDesk:
    def __init__(self, umpire: CameraReferee, observer: IllusionObserver, game: Illusion, game_id: str) -> None:
        self._scorekeeper, self._settings = umpire.desk.scorekeeper, umpire.desk.settings
        self._observer, self._game, self._game_id = observer, game, game_id

    @classmethod
    @contextmanager
    def of(cls, umpire: CameraReferee | None) -> Iterator["RowDesk"]:
        if umpire:
            with umpire.paused() as (sitting, game):
                if isinstance(sitting.observer, IllusionObserver) and isinstance(game, Illusion) and sitting.game_id:
                    yield cls(umpire, sitting.observer, game, sitting.game_id)
                    return
        raise Illegal("The camera is not following a game of Illusion. Start one on the Play page.")

    def challenge(self) -> None:
        self._scorekeeper.play(Challenge(self._game.turn[0]))

    def choose(self, card_id: int, role: str) -> None:
        """A card that was booked, and turns out to be no part of the row, is struck out."""
        length = self._observer.choose(card_id, role, self._game)
        if role == "stranger" and len(self._game.row) > max(length, 1):
            self._scorekeeper.overrule(self._last(Insert), None)

    def set_colour(self, colour: Colour) -> None:
        if self._game.challenged:
            raise Illegal("Settle the challenge, or undo it, before you change the colour.")
        if self._game.arrow is None:
            self._scorekeeper.play(TurnArrow(colour))
        elif colour != self._game.arrow:
            self._scorekeeper.overrule(self._last(TurnArrow), TurnArrow(colour))

    def decide(self, *, in_order: bool) -> None:
        """By the backs, which outrank the camera (I9)."""
        if self._game.challenged:
            self._scorekeeper.play(Verdict(in_order))
        else:
            self._overrule(self._revealed(), Verdict(in_order), in_order=in_order)

    def type_in(self, figures: Sequence[int | None]) -> None:
        """Some or all of the printed figures. All of them settle the challenge."""
        reveal = self._revealed()
        if len(figures) != len(reveal.faces):
            raise Illegal(f"The row has {len(reveal.faces)} cards, so it needs {len(reveal.faces)} numbers or blanks.")
        name, colour = f"{self._game_id}/{reveal.id}", reveal.colour
        checks = [
            Check(colour, round(face.shares[colour].percent + face.offsets.get(colour, 0), 2), figure, name)
            for face, figure in zip(reveal.faces, figures, strict=True)
            if figure is not None
        ]
        if len(percents := tuple(check.printed for check in checks)) == len(figures):
            if self._game.challenged:
                self._scorekeeper.play(Printed(percents))
            else:
                self._overrule(reveal, Printed(percents), in_order=all(a <= b for a, b in pairwise(percents)))
        reveal.printed = tuple(figures)
        others = [check for check in self._settings.current.checks if check.challenge != name]
        self._settings.change(lambda old: replace(old, checks=(*others, *checks)[-_MOST_CHECKS:]))

    def forget(self) -> None:
        self._settings.change(lambda old: replace(old, checks=()))

    def picture(self, place: int, *, masked: bool) -> bytes | None:
        reveal = self._revealed()
        return reveal.faces[place].picture(reveal.colour if masked else None) if place < len(reveal.faces) else None

    def _revealed(self) -> Reveal:
        if (reveal := self._observer.revealed(self._game)) is None:
            raise Illegal("No peeking! Nobody has challenged yet.")
        return reveal

    def _overrule(self, reveal: Reveal, instead: Move, *, in_order: bool) -> None:
        if reveal.taker(self._game) != (reveal.layer if in_order else reveal.challenger):
            self._scorekeeper.overrule(self._last(Measured, Printed, Verdict), instead)

    def _last(self, *kinds: type[Move]) -> int:
        position, names = self._scorekeeper.position, {kind.kind for kind in kinds}
        assert position
        return next(played.number for played in position.moves() if played.move["kind"] in names)
