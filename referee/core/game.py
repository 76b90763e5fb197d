"""The one interface that every game has: a state and a move in, a state and a ruling out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import ClassVar, Self, TypeVar, dataclass_transform

from referee.core.messages import Message, Plural, all_of, sentences

Setting = int | tuple[str, ...] | dict[str, int]
_Item = TypeVar("_Item")


class Illegal(Exception):
    """The rules refuse a move or a set-up. The message says why, in words for the players."""


def not_playing(name: str) -> Illegal:
    return Illegal(Message("{name} is not playing.", name=name))


@dataclass(frozen=True)
class Setup:
    """What a game is dealt from: its mode, its players and its options."""

    game: str
    mode: str
    players: tuple[str, ...]
    """Clockwise, from the one who starts. Moves name players by these names."""
    options: dict[str, Setting] = field(default_factory=dict)

    def number(self, option: str) -> int:
        value = self.options[option]
        assert isinstance(value, int)
        return value

    def each(self, option: str) -> dict[str, int]:
        """Return an option's number by player, for those who have one."""
        value = self.options.get(option, {})
        assert isinstance(value, dict)
        return value

    def names(self, option: str) -> tuple[str, ...]:
        value = self.options.get(option, ())
        assert isinstance(value, tuple)
        return value


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Move:
    """Something that happened at the table. Journals hold each move's fields, so a new field needs a default."""

    kind: ClassVar[str]
    """Its name in journals and requests."""
    routine: ClassVar[bool] = False
    """Whether it is no news, so that the screens go on showing the ruling before it."""
    pictured: ClassVar[bool] = False
    """Whether the history keeps a picture of the table as it was made. A slap that the camera calls always has one."""

    def __init_subclass__(cls) -> None:
        """Make every kind of move a frozen dataclass."""
        dataclass(frozen=True)(cls)


class Reverse(Move):
    """Play goes the other way round than was thought, and always did. The first player's neighbours change places."""

    kind = "reverse"


class SetTurn(Move):
    """These players went on, though by a later correction it was not their turn."""

    kind = "set-turn"
    players: tuple[str, ...]


class Stop(Move):
    """The game ends here, and whoever is ahead wins."""

    kind = "stop"


@dataclass(frozen=True)
class Ruling:
    """What the rules say of one move."""

    clause: str
    """Its id on the game's rules page, such as T7."""
    event: Message
    """What happened, such as who won, turned or lost what."""
    reason: Message
    """Why, in words that a six-year-old can follow."""


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winners: tuple[str, ...]
    headline: Message
    reason: Message

    @classmethod
    def won_by(cls, winner: str, reason: Message) -> Self:
        return cls((winner,), Message("{winner} wins!", winner=winner), reason)

    @classmethod
    def best_of(cls, scores: Mapping[str, int], reason: Message) -> Self:
        """Return a win for the highest score, which equals share."""
        winners = tuple(name for name, score in scores.items() if score == max(scores.values()))
        if len(winners) == 1:
            return cls.won_by(winners[0], reason)
        return cls(winners, Message("{players} share the win!", players=all_of(winners)), reason)


@dataclass(frozen=True)
class Countdown:
    """A time limit. The rules have no clock, so the scorekeeper plays `then` when the time is up."""

    seconds: int
    then: Move

    @property
    def duration_ms(self) -> int:
        return self.seconds * 1000


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """A game at one moment. It holds only what lies face up, and how many cards do not."""

    setup: Setup
    outcome: Outcome | None = None

    @classmethod
    @abstractmethod
    def deal(cls, setup: Setup) -> Self:
        """Return the game before its first move. `setup` has been through `Rulebook.complete`."""

    @classmethod
    def with_next_starter(cls, setup: Setup) -> Setup:
        """Return the set-up of a rematch, which the first player's neighbour starts."""
        return replace(setup, players=(*setup.players[1:], setup.players[0]))

    def play(self, move: Move) -> tuple[Self, Ruling]:
        """Return the next state, which is a new object even if it is equal, and the ruling. Raises `Illegal`."""
        if self.outcome:
            raise Illegal(Message("The game is over."))
        game, ruling = self._play(move)
        outcome = game.outcome or game._result()
        return replace(game, outcome=outcome) if outcome or game is self else game, ruling

    def after(self, *moves: Move) -> Self:
        """Return the state that these moves lead to. Raises `Illegal`."""
        return reduce(lambda game, move: game.play(move)[0], moves, self)

    def restated(self, move: Move, was: Self) -> tuple[Move, ...]:
        """Return the moves that do here what `move` did in the state `was`, before an earlier move was corrected.

        The last is the move itself, perhaps reworded. Any others lead in to it: the players went on from what they
        saw then, so the turn is as it was, whatever the correction would have made of it.
        """
        return (move,)

    @abstractmethod
    def _play(self, move: Move) -> tuple[Self, Ruling]: ...

    def _result(self) -> Outcome | None:
        """Return how the game ends, if this state ends it. It is asked after every move."""
        return None

    @property
    @abstractmethod
    def scores(self) -> dict[str, int]:
        """By player, or by team."""

    @property
    def turn(self) -> tuple[str, ...]:
        """The players who act next. Empty when it is nobody's turn in particular."""
        return ()

    @property
    @abstractmethod
    def prompt(self) -> Message:
        """What to do next."""

    @property
    @abstractmethod
    def view(self) -> Mapping[str, object]:
        """What else a screen may show of the table. Programs rely on its keys: add, but never change."""

    @property
    def countdown(self) -> Countdown | None:
        return None

    @property
    def advice(self) -> Message | None:
        """A hint for whoever's turn it is, from what everyone has seen."""
        return None

    def members(self, side: str) -> tuple[str, ...]:
        """Return the players behind a name in `scores`."""
        return (side,)

    @property
    def players(self) -> tuple[str, ...]:
        return self.setup.players

    def by_player(self, items: Iterable[_Item]) -> dict[str, _Item]:
        """Return one item a seat, each under its player's name."""
        return dict(zip(self.players, items, strict=True))

    def seat_of(self, name: str) -> int:
        if name not in self.players:
            raise not_playing(name)
        return self.players.index(name)

    def seats_from(self, seat: int) -> list[int]:
        """Return the seats once round the table, clockwise."""
        return [(seat + step) % len(self.players) for step in range(len(self.players))]

    def _reversed(self, clause: str) -> tuple[Self, Ruling]:
        """Play `Reverse`. What was counted for a place in the order stays with that place."""
        game = replace(self, setup=replace(self.setup, players=(self.players[0], *self.players[:0:-1])))
        order = Message("The order is {players}.", players=all_of(game.players))
        mended = Message("I had mixed them up, and have put the scores right.") if game.scores != self.scores else None
        return game, Ruling(clause, Message("Play goes the other way round."), sentences(order, mended))

    def _stopped(self, clause: str, outcome: Outcome) -> tuple[Self, Ruling]:
        """Play `Stop`."""
        return replace(self, outcome=outcome), Ruling(clause, Message("The game is stopped."), outcome.reason)

    def _seats_to_go_on(self, move: SetTurn, count: int, clause: str) -> tuple[list[int], Ruling]:
        """Return the seats that `SetTurn` names, which must be `count` different ones, and its ruling."""
        if not len(set(move.players)) == len(move.players) == count:
            raise Illegal(Plural("Name {count} player.", "Name {count} different players.", count))
        event = Message("It is {players}'s turn.", players=all_of(move.players))
        return [*map(self.seat_of, move.players)], Ruling(clause, event, Message("Play goes on as it did."))

    def require_turn(self, name: str) -> None:
        """Raise `Illegal` unless that player may act."""
        self.seat_of(name)
        if self.turn and name not in self.turn:
            raise Illegal(Message("It is {players}'s turn.", players=all_of(self.turn)))


@dataclass(frozen=True, kw_only=True)
class TurnBasedGame(Game):
    """A game in which one player acts at a time."""

    seat: int = 0
    """Whose turn it is."""

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def turn(self) -> tuple[str, ...]:
        return (self.player,)


def with_item(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    """Return the tuple with one item replaced."""
    return (*items[:index], item, *items[index + 1 :])
