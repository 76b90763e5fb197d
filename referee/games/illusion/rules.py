"""The rules of Illusion, I1 to I9."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from referee.core.game import Game, Illegal, Move, Outcome, Reverse, Ruling, Setup, with_item
from referee.core.words import counted, listed
from referee.games.illusion.cards import Step, close_steps, sure_drop
from referee.games.illusion.moves import Challenge, Insert, Measured, Printed, TakeArrow, TurnArrow, Verdict
from referee.observation.colours import Colour, Share

_ARROWS_TO_WIN = 3
_SHORTEST_ROW = 2


@dataclass(frozen=True, kw_only=True)
class Illusion(Game):
    deck: int
    won: tuple[tuple[Colour, ...], ...]
    """Each player's arrows."""
    used: int = 0
    seat: int = 0
    """Whose turn it is. During a challenge, the challenger."""
    arrow: Colour | None = None
    row: tuple[str | None, ...] = ()
    """From the arrow outward, by label where known."""
    challenged: bool = False
    too_close: tuple[Step, ...] = ()

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        return cls(setup=setup, deck=setup.number("cards"), won=((),) * len(setup.players))

    @property
    def scores(self) -> dict[str, int]:
        return {name: len(arrows) for name, arrows in zip(self.players, self.won, strict=True)}

    @property
    def turn(self) -> tuple[str, ...]:
        return (self.players[self.seat],)

    @property
    def prompt(self) -> str:
        name = self.players[self.seat]
        if self.arrow is None:
            return f"{name}, turn over the next arrow, and lay one card beside it."
        if self.challenged:
            return f"Turn over {self._doubtful_cards or 'the whole row'}. Does the {self.arrow} ever go down?"
        if len(self.row) < _SHORTEST_ROW:
            return f"{name}, add a card. More {self.arrow} goes further from the arrow."
        return f"{name}, add a card or challenge." if self.deck else f"The deck is empty. {name} must challenge."

    @property
    def view(self) -> dict[str, object]:
        return {
            "arrow": self.arrow,
            "arrows_left": self.arrows_left,
            "arrows_won": dict(zip(self.players, self.won, strict=True)),
            "row": len(self.row),
            "deck": self.deck,
            "challenged": self.challenged,
            "too_close": self.too_close,
        }

    @property
    def last_seat(self) -> int:
        """Of whoever laid the last card."""
        return self.seats_from(self.seat)[-1]

    @property
    def rounds(self) -> int:
        """How many have been settled."""
        return sum(map(len, self.won))

    @property
    def arrows_left(self) -> dict[Colour, int]:
        turned = [self.arrow, *(arrow for arrows in self.won for arrow in arrows)]
        return {colour: self.setup.number("arrows") - turned.count(colour) for colour in Colour}

    @property
    def _doubtful_cards(self) -> str:
        places = sorted({place + 1 for step in self.too_close for place in step})
        return f"cards {listed(places)}" if places else ""

    def _play(self, move: Move) -> tuple[Self, Ruling]:
        match move:
            case TurnArrow():
                return self._begun(move)
            case Insert():
                return self._inserted(move)
            case Challenge():
                return self._challenged(move)
            case Verdict() | Printed() | Measured() if not self.challenged:
                raise Illegal("No peeking! Nobody has challenged yet.")
            case Verdict():
                return self._settled(None if move.in_order else f"the {self.arrow} goes down somewhere")
            case Printed():
                return self._read(move.percents)
            case Measured():
                return self._measured(move.shares)
            case TakeArrow():
                return self._ended_unseen(move.by)
            case Reverse():
                return self._reversed("I4")
        raise Illegal("That is no move in this game.")

    def _begun(self, move: TurnArrow) -> tuple[Self, Ruling]:
        if self.arrow:
            raise Illegal(f"The {self.arrow} arrow has not been won yet.")
        if not self.arrows_left[move.colour]:
            raise Illegal(f"All the {move.colour} arrows have been played.")
        reason = f"The row must go from the least {move.colour}, at the arrow, to the most."
        game = replace(self, arrow=move.colour, row=(move.card,), deck=self.deck - 1)
        return game, Ruling("I1", f"This round is about {move.colour}.", reason)

    def _require_laying(self, name: str) -> None:
        if self.arrow is None:
            raise Illegal("Turn over an arrow first.")
        if self.challenged:
            raise Illegal("Settle the challenge first.")
        self.require_turn(name)

    def _inserted(self, move: Insert) -> tuple[Self, Ruling]:
        self._require_laying(move.by)
        if not self.deck:
            raise Illegal("The deck is empty, so you must challenge.")
        place = len(self.row) if move.place is None else move.place
        if not 0 <= place <= len(self.row):
            raise Illegal(f"The row has no such place. It has {counted(len(self.row), 'card')}.")
        row = (*self.row[:place], move.card, *self.row[place:])
        game = replace(self, row=row, deck=self.deck - 1, seat=self.seats_from(self.seat)[1])
        clause = "I3" if len(row) == _SHORTEST_ROW else "I4"
        return game, Ruling(clause, f"{move.by} adds a card.", f"The row has {len(row)} cards now.")

    def _challenged(self, move: Challenge) -> tuple[Self, Ruling]:
        self._require_laying(move.by)
        if len(self.row) < _SHORTEST_ROW:
            raise Illegal("One card cannot be out of order. Add a card first.")
        reason = "The numbers on the backs decide. Equal numbers are fine."
        return replace(self, challenged=True), Ruling("I5", f"{move.by} challenges!", reason)

    def _require_figures(self, percents: Sequence[float]) -> None:
        if len(percents) != len(self.row):
            raise Illegal(f"The row has {len(self.row)} cards, so it needs {len(self.row)} numbers.")
        if not all(0 <= percent <= 100 for percent in percents):
            raise Illegal("A card's number is between 0 and 100.")

    def _read(self, percents: Sequence[int]) -> tuple[Self, Ruling]:
        self._require_figures(percents)
        drops = (f"the {self.arrow} goes down from {high} to {low}" for high, low in pairwise(percents) if high > low)
        return self._settled(next(drops, None))

    def _measured(self, shares: Sequence[Share]) -> tuple[Self, Ruling]:
        self._require_figures([share.percent for share in shares])
        if not all(share.error_percent >= 0 for share in shares):
            raise Illegal("A measurement's error cannot be below 0.")
        if drop := sure_drop(shares):
            return self._settled(f"card {drop[1] + 1} has less {self.arrow} than card {drop[0] + 1}")
        if not (close := close_steps(shares)):
            return self._settled(None)
        game = replace(self, too_close=close)
        reason = f"Turn over {game._doubtful_cards}, counting from the arrow. Their backs decide."
        return game, Ruling("I9", "Too close to call.", reason)

    def _ended_unseen(self, name: str | None) -> tuple[Self, Ruling]:
        if self.arrow is None:
            raise Illegal("Turn over an arrow first.")
        if name is not None:
            return self._taken_by(self.seat_of(name), "I did not see how that round ended.")
        starter = (self.seat - len(self.row) + 1) % len(self.players)
        game = type(self)(setup=self.setup, deck=self.deck + len(self.row), used=self.used, won=self.won, seat=starter)
        return game, Ruling("I1", f"The {self.arrow} round does not count.", "I was not following the right row.")

    def _settled(self, drop: str | None) -> tuple[Self, Ruling]:
        """`drop` says where the row is out of order, if it is."""
        taker = self.seat if drop else self.last_seat
        name = self.players[taker]
        reason = f"The challenge was right: {drop}." if drop else f"The row is in order, and {name} laid the last card."
        return self._taken_by(taker, reason)

    def _taken_by(self, taker: int, reason: str) -> tuple[Self, Ruling]:
        assert self.arrow
        name = self.players[taker]
        deck, used = self.deck, self.used + len(self.row)
        if deck < _SHORTEST_ROW:
            deck, used, reason = deck + used, 0, f"{reason} Shuffle the used cards back into the deck."
        won = with_item(self.won, taker, (*self.won[taker], self.arrow))
        game = type(self)(setup=self.setup, deck=deck, used=used, won=won, seat=taker)
        return replace(game, outcome=game._result()), Ruling("I6", f"{name} takes the {self.arrow} arrow.", reason)

    def _result(self) -> Outcome | None:
        if len(self.won[self.seat]) == _ARROWS_TO_WIN:
            return Outcome.won_by(self.players[self.seat], "Three arrows win.")
        return self._result_of_all_arrows()

    def _result_of_all_arrows(self) -> Outcome | None:
        if any(self.arrows_left.values()):
            return None
        return Outcome.best_of(self.scores, "Every arrow has been played, so the most arrows wins.")


class LongIllusion(Illusion):
    def _result(self) -> Outcome | None:
        return self._result_of_all_arrows()
