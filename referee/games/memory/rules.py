"""The moves and the rules of Memory, M1 to M5."""

from dataclasses import dataclass, replace
from typing import Self

from referee.core.game import Illegal, Move, Outcome, Ruling, SetTurn, Setup, Stop, TurnBasedGame, with_item
from referee.core.messages import Message, Plural

MOST_PAIRS = 100


class TurnTwo(Move):
    """A player turns two cards."""

    kind = "turn"
    by: str
    pair: bool


class CountPairs(Move):
    """So many pairs still lie on the table."""

    kind = "count"
    routine = True
    left: int


class Award(Move):
    """A pair that was missed goes to a player, or one that was none goes back to the table."""

    kind = "award"
    player: str
    taken_back: bool = False


@dataclass(frozen=True, kw_only=True)
class Memory(TurnBasedGame):
    """The game, which needs to know of no card."""

    won: tuple[int, ...]
    left: int
    """Pairs on the table."""
    turns: int = 0

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        return cls(setup=setup, won=(0,) * len(setup.players), left=setup.number("pairs"))

    @property
    def scores(self) -> dict[str, int]:
        return self.by_player(self.won)

    @property
    def prompt(self) -> Message:
        return Message("{name}, turn two cards.", name=self.player)

    @property
    def view(self) -> dict[str, object]:
        return {"pairs_left": self.left, "turns": self.turns}

    def restated(self, move: Move, was: Self) -> tuple[Move, ...]:
        if isinstance(move, TurnTwo) and move.by != self.player:
            return SetTurn((move.by,)), move
        return (move,)

    def _play(self, move: Move) -> tuple[Self, Ruling]:
        match move:
            case TurnTwo():
                self.require_turn(move.by)
                return replace(self, turns=self.turns + 1)._turned(pair=move.pair)
            case CountPairs():
                if not 0 <= move.left <= MOST_PAIRS:
                    raise Illegal(Message("Give a number of pairs from 0 to {most}.", most=MOST_PAIRS))
                event = Plural("{count} pair lies on the table.", "{count} pairs lie on the table.", move.left)
                return replace(self, left=move.left), Ruling("M1", event, Message("Every two cards make a pair."))
            case Award():
                return self._awarded(move)
            case SetTurn():
                (seat,), ruling = self._seats_to_go_on(move, 1, "M2")
                return replace(self, seat=seat), ruling
            case Stop():
                reason = Message("When you stop early, the most pairs win.")
                return self._stopped("M5", Outcome.best_of(self.scores, reason))
        raise Illegal(Message("That is no move in this game."))

    def _turned(self, *, pair: bool) -> tuple[Self, Ruling]:
        if pair:
            event = Message("{name} finds a pair!", name=self.player)
            reason = Message("Keep it, and go again.") if self.left > 1 else Message("That was the last one.")
            return self._given(self.seat, 1), Ruling("M3", event, reason)
        game = replace(self, seat=(self.seat + 1) % len(self.players))
        event = Message("{name} finds no pair.", name=self.player)
        return game, Ruling("M4", event, Message("It is {players}'s turn.", players=game.player))

    def _awarded(self, move: Award) -> tuple[Self, Ruling]:
        seat = self.seat_of(move.player)
        if not move.taken_back:
            event = Message("{name} gets a pair.", name=move.player)
            return self._given(seat, 1), Ruling("M3", event, Message("I had missed it."))
        if not self.won[seat]:
            raise Illegal(Message("{name} has no pair to put back.", name=move.player))
        event = Message("{name} puts a pair back.", name=move.player)
        return self._given(seat, -1), Ruling("M4", event, Message("It was no pair after all."))

    def _given(self, seat: int, pairs: int) -> Self:
        return replace(self, won=with_item(self.won, seat, self.won[seat] + pairs), left=self.left - pairs)

    def _result(self) -> Outcome | None:
        return None if self.left else Outcome.best_of(self.scores, Message("The most pairs win."))
