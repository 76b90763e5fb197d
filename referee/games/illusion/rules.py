"""The rules of Illusion, I1 to I9."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar, Self

from referee.core.game import Illegal, Move, Outcome, Reverse, Ruling, SetTurn, Setup, Stop, TurnBasedGame, with_item
from referee.core.messages import Message, Plural, all_of, sentences
from referee.core.vocabulary import colour_name
from referee.games.illusion.moves import Challenge, Insert, Measured, Printed, ReadBacks, TakeArrow, TurnArrow
from referee.games.illusion.order import Step, close_steps, sure_drop
from referee.observation.colours import Colour, Share

_SHORTEST_ROW = 2
NO_PEEKING = Message("No peeking! Nobody has challenged yet.")


@dataclass(frozen=True, kw_only=True)
class Illusion(TurnBasedGame):
    """The short game. During a challenge it is the challenger's turn."""

    arrows_to_win: ClassVar[int | None] = 3
    deck: int
    won: tuple[tuple[Colour, ...], ...]
    """Each player's arrows."""
    used: int = 0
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
        return self.by_player(map(len, self.won))

    @property
    def colour_name(self) -> Message:
        """Of the round's arrow."""
        return colour_name(self.arrow or "")

    @property
    def prompt(self) -> Message:
        name = self.player
        if self.arrow is None:
            return Message("{name}, turn over the next arrow, and lay one card beside it.", name=name)
        if self.too_close:
            return Message(
                "Turn over cards {doubtful_places}. Does the {colour} ever go down?",
                doubtful_places=self._doubtful_places,
                colour=self.colour_name,
            )
        if self.challenged:
            return Message("Turn over the whole row. Does the {colour} ever go down?", colour=self.colour_name)
        if len(self.row) < _SHORTEST_ROW:
            return Message(
                "{name}, add a card. More {colour} goes further from the arrow.", name=name, colour=self.colour_name
            )
        if self.deck:
            return Message("{name}, add a card or challenge.", name=name)
        return Message("The deck is empty. {name} must challenge.", name=name)

    @property
    def view(self) -> dict[str, object]:
        return {
            "arrow": self.arrow,
            "arrows_left": self.arrows_left,
            "arrows_won": self.by_player(self.won),
            "row": len(self.row),
            "deck": self.deck,
            "challenged": self.challenged,
            "too_close": self.too_close,
        }

    @property
    def last_player(self) -> str:
        """Who laid the last card."""
        return self.players[self.seat - 1]

    @property
    def rounds(self) -> int:
        """How many have been settled."""
        return sum(map(len, self.won))

    @property
    def arrows_left(self) -> dict[Colour, int]:
        turned = [self.arrow, *(arrow for arrows in self.won for arrow in arrows)]
        return {colour: self.setup.number("arrows") - turned.count(colour) for colour in Colour}

    @property
    def _doubtful_places(self) -> Message:
        return all_of(sorted({place + 1 for step in self.too_close for place in step}))

    def restated(self, move: Move, was: Self) -> tuple[Move, ...]:
        match move:
            case TurnArrow() if self.arrow:  # the last round has lost its verdict
                return TakeArrow(), move
            case Insert(by) | Challenge(by):
                if isinstance(move, Insert) and move.place:
                    move = replace(move, place=min(move.place, len(self.row)))
                return (move,) if by == self.player or self.challenged else (SetTurn((by,)), move)
            case Printed() | Measured() if len(self.row) != len(was.row) and not (then := was.after(move)).arrow:
                return (ReadBacks(in_order=then.player != was.player),)
        return (move,)

    def _play(self, move: Move) -> tuple[Self, Ruling]:
        match move:
            case TurnArrow():
                return self._begun(move)
            case Insert():
                return self._inserted(move)
            case Challenge():
                return self._challenged(move)
            case ReadBacks() | Printed() | Measured() if not self.challenged:
                raise Illegal(NO_PEEKING)
            case ReadBacks():
                drop = Message("The challenge was right: the {colour} goes down somewhere.", colour=self.colour_name)
                return self._settled(None if move.in_order else drop)
            case Printed():
                return self._read(move.percents)
            case Measured():
                return self._measured(move.shares)
            case TakeArrow():
                return self._ended_unseen(move.by)
            case Stop():
                game = replace(self, challenged=False, too_close=())
                reason = Message("When you stop early, the most arrows wins.")
                return game._stopped("I8", Outcome.best_of(self.scores, reason))
            case Reverse():
                return self._reversed("I4")
            case SetTurn():
                (seat,), ruling = self._seats_to_go_on(move, 1, "I4")
                return replace(self, seat=seat), ruling
        raise Illegal(Message("That is no move in this game."))

    def _begun(self, move: TurnArrow) -> tuple[Self, Ruling]:
        if self.arrow:
            raise Illegal(Message("The {colour} arrow has not been won yet.", colour=self.colour_name))
        colour = colour_name(move.colour)
        if not self.arrows_left[move.colour]:
            raise Illegal(Message("All the {colour} arrows have been played.", colour=colour))
        reason = Message("The row must go from the least {colour}, at the arrow, to the most.", colour=colour)
        game = replace(self, arrow=move.colour, row=(move.card,), deck=self.deck - 1)
        return game, Ruling("I1", Message("This round is about {colour}.", colour=colour), reason)

    def _require_arrow(self) -> None:
        if self.arrow is None:
            raise Illegal(Message("Turn over an arrow first."))

    def _require_laying(self, name: str) -> None:
        self._require_arrow()
        if self.challenged:
            raise Illegal(Message("Settle the challenge first."))
        self.require_turn(name)

    def _inserted(self, move: Insert) -> tuple[Self, Ruling]:
        self._require_laying(move.by)
        if not self.deck:
            raise Illegal(Message("The deck is empty, so you must challenge."))
        place = len(self.row) if move.place is None else move.place
        if not 0 <= place <= len(self.row):
            raise Illegal(
                Plural(
                    "The row has no such place. It has {count} card.",
                    "The row has no such place. It has {count} cards.",
                    len(self.row),
                )
            )
        row = (*self.row[:place], move.card, *self.row[place:])
        game = replace(self, row=row, deck=self.deck - 1, seat=self.seats_from(self.seat)[1])
        clause = "I3" if len(row) == _SHORTEST_ROW else "I4"
        event = Message("{name} adds a card.", name=move.by)
        return game, Ruling(clause, event, Message("The row has {count} cards now.", count=len(row)))

    def _challenged(self, move: Challenge) -> tuple[Self, Ruling]:
        self._require_laying(move.by)
        if len(self.row) < _SHORTEST_ROW:
            raise Illegal(Message("One card cannot be out of order. Add a card first."))
        reason = Message("The numbers on the backs decide. Equal numbers are fine.")
        return replace(self, challenged=True), Ruling("I5", Message("{name} challenges!", name=move.by), reason)

    def _require_figures(self, percents: Sequence[float]) -> None:
        if len(percents) != len(self.row):
            raise Illegal(Message("The row has {count} cards, so it needs {count} numbers.", count=len(self.row)))
        if not all(0 <= percent <= 100 for percent in percents):
            raise Illegal(Message("A card's number is between 0 and 100."))

    def _read(self, percents: Sequence[int]) -> tuple[Self, Ruling]:
        self._require_figures(percents)
        for high, low in pairwise(percents):
            if high > low:
                return self._settled(
                    Message(
                        "The challenge was right: the {colour} goes down from {high} to {low}.",
                        colour=self.colour_name,
                        high=high,
                        low=low,
                    )
                )
        return self._settled(None)

    def _measured(self, shares: Sequence[Share]) -> tuple[Self, Ruling]:
        self._require_figures([share.percent for share in shares])
        if not all(share.error_percent >= 0 for share in shares):
            raise Illegal(Message("A measurement's error cannot be below 0."))
        if not all(
            each.shared_percent is None or 0 <= each.shared_percent <= each.error_percent <= 100 for each in shares
        ):
            raise Illegal(Message("A shared error is a part of the whole error, which is at most 100."))
        if drop := sure_drop(shares):
            return self._settled(
                Message(
                    "The challenge was right: card {later} has less {colour} than card {earlier}.",
                    later=drop[1] + 1,
                    colour=self.colour_name,
                    earlier=drop[0] + 1,
                )
            )
        if not (close := close_steps(shares)):
            return self._settled(None)
        game = replace(self, too_close=close)
        reason = Message(
            "Turn over cards {doubtful_places}, counting from the arrow. Their backs decide.",
            doubtful_places=game._doubtful_places,
        )
        return game, Ruling("I9", Message("Too close to call."), reason)

    def _ended_unseen(self, name: str | None) -> tuple[Self, Ruling]:
        self._require_arrow()
        if name is not None:
            return self._taken_by(name, Message("I did not see how that round ended."))
        starter = (self.seat - len(self.row) + 1) % len(self.players)
        game = type(self)(setup=self.setup, deck=self.deck + len(self.row), used=self.used, won=self.won, seat=starter)
        event = Message("The {colour} round does not count.", colour=self.colour_name)
        return game, Ruling("I1", event, Message("I was not following the right row."))

    def _settled(self, drop: Message | None) -> tuple[Self, Ruling]:
        """End the round. `drop` says where the row is out of order, if it is."""
        if drop:
            return self._taken_by(self.player, drop)
        name = self.last_player
        return self._taken_by(name, Message("The row is in order, and {name} laid the last card.", name=name))

    def _taken_by(self, name: str, reason: Message) -> tuple[Self, Ruling]:
        assert self.arrow
        taker = self.seat_of(name)
        deck = self.deck
        used = self.used + len(self.row)
        if deck < _SHORTEST_ROW:
            deck += used
            used = 0
            reason = sentences(reason, Message("Shuffle the used cards back into the deck."))
        won = with_item(self.won, taker, (*self.won[taker], self.arrow))
        game = type(self)(setup=self.setup, deck=deck, used=used, won=won, seat=taker)
        event = Message("{name} takes the {colour} arrow.", name=name, colour=self.colour_name)
        return game, Ruling("I6", event, reason)

    def _result(self) -> Outcome | None:
        if len(self.won[self.seat]) == self.arrows_to_win:
            return Outcome.won_by(self.player, Message("Three arrows win."))
        if self.arrow or any(self.arrows_left.values()):
            return None
        return Outcome.best_of(self.scores, Message("Every arrow has been played, so the most arrows wins."))


class LongIllusion(Illusion):
    """The long game, in which every arrow is played."""

    arrows_to_win = None
