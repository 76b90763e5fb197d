"""Memory by camera. The same two faces are a pair at once. Any other two are what the players make of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.core.calls import Choice, Question
from referee.core.game import Game, Move, SetTurn
from referee.core.messages import Message, verbatim
from referee.core.observer import Findings, Observer
from referee.core.seats import Seat
from referee.games.memory.places import Place, follow
from referee.games.memory.rules import MOST_PAIRS, Award, CountPairs, Memory, TurnTwo
from referee.observation.observation import Need
from referee.observation.table import TableState

_TAKING_S = 5.0  # between the two cards of a pair that is taken unseen; higher joins two strays into a pair


@dataclass(eq=False)
class _TurnedCard:
    """A card that was seen face up."""

    place: Place
    is_back_down: bool = False
    is_booked: bool = False
    is_won: bool = False
    """Whether its leaving is accounted for."""


class MemoryObserver(Observer):
    """Takes the cards that are turned two at a time, for whoever's turn it is. It needs no seats and no deck."""

    needs = Need.TWINS | Need.BACKS

    def __init__(self) -> None:
        self._places: list[Place] = []
        self._turned: list[_TurnedCard] = []
        """In order. One that is booked stays until it is turned back or taken, so that an undo stands."""
        self._turns = 0
        """Of the game, as last seen."""
        self._won: tuple[Memory, list[Place]] | None = None
        """The game after the last pair that was told by its faces, and where that lay."""
        self._unsure_of: Memory | None = None
        """The game as it stood while turns may have gone unseen."""

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        assert isinstance(game, Memory)
        last = self.table
        if self._remember(table, seats):
            self._places = []
            self._turned = []
            self._unsure_of = game if game.turns and len(game.players) > 1 else None
        follow(self._places, table, last)
        self._note_turned()
        if game.turns > self._turns:  # somebody has tapped this turn
            self._book(self._unbooked[:2], won=True)
        moves = [] if game.outcome else list(self._moves(game))
        self._turns = game.after(*moves).turns
        return Findings(moves, tuple(self._questions(game)))

    def panel(self, game: Game) -> dict[str, object]:
        ids = {each.place.card.id for each in self._unbooked if each.place.is_up and not each.place.empty_s}
        is_unsure = any(ids == set(two) for two in self.table.layout.maybe) or any(
            each.place.card.unsure for each in self._unbooked
        )
        return {"turned": len(ids), "unsure": is_unsure}

    @property
    def _unbooked(self) -> list[_TurnedCard]:
        return [each for each in self._turned if not each.is_booked]

    def _note_turned(self) -> None:
        for each in self._turned:
            each.is_back_down |= each.place.is_down
        self._turned = [each for each in self._turned if not (each.is_booked and each.is_back_down)]
        known = [each.place for each in self._turned if not each.is_back_down]
        new = [place for place in self._places if place.is_up and place not in known]
        self._turned += [_TurnedCard(place) for place in sorted(new, key=lambda place: place.changed_s)]

    def _moves(self, game: Memory) -> Iterator[Move]:
        if self._won and self._won[0] == game and all(place.is_down for place in self._won[1]):
            self._won = None  # they were look-alikes, and have been turned back
            yield from (Award(game.player, taken_back=True), TurnTwo(game.player, pair=False))
            return
        two = self._unbooked[:2]
        places = [each.place for each in two]
        is_twins = self.table.layout.group_of([place.card.id for place in places]) is not None
        pair = (is_twins and not any(each.is_back_down for each in two)) or self._as_played(two, game)
        if pair is None:
            return
        moves: list[Move] = [TurnTwo(game.player, pair)]
        if not any(game.won) and game.left != (left := min((len(self._places) + 1) // 2, MOST_PAIRS)):
            moves.insert(0, CountPairs(left))
        self._won = (game.after(*moves), places) if is_twins and pair else None
        self._book(two, won=is_twins)
        if pair:
            self._places = [place for place in self._places if not place.is_gone]
        yield from moves

    def _as_played(self, two: Sequence[_TurnedCard], game: Memory) -> bool | None:
        """Return whether the players treat this turn as a pair, once that shows. A hand may have hidden either card."""
        if any(each.is_back_down for each in two):
            if len(two) == 1 and not game.turns and self.table.clear:  # it flipped over in the dealing
                self._book(two)
                return None
            return False if len(two) == 2 or (self.table.clear and not self._is_turning) else None
        if len(self._unbooked) > 2 and not any(each.place.empty_s for each in two):
            return False if all(each.place.shown_s == self.table.time_s for each in two) else None
        won = [each.place for each in self._turned if each.is_won]
        gone = [place for place in self._places if place.is_gone and place not in won]
        if len(gone) == 2 and (two or game.turns):
            return True
        may_be_half_taken = len(gone) == 1 and game.turns and gone[0].empty_s < _TAKING_S
        if not (two or may_be_half_taken):  # one card that strays, or many that are cleared away, are no move
            self._places = [place for place in self._places if not place.is_gone]
        return None

    @property
    def _is_turning(self) -> bool:
        return any(not (place.is_down or place.is_up or place.empty_s) for place in self._places)

    def _book(self, cards: Sequence[_TurnedCard], *, won: bool = False) -> None:
        for each in cards:
            each.is_booked = True
            each.is_won = won

    def _questions(self, game: Memory) -> Iterator[Question]:
        if game == self._unsure_of:
            names = (game.players[seat] for seat in game.seats_from(game.seat))
            choices = tuple(Choice(verbatim(name), SetTurn((name,))) for name in names)
            yield Question("turn", Message("I could not see for a while. Who plays now?"), choices, needs_a_tap=True)
