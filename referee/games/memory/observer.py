"""Memory by camera. The same two faces are a pair at once. Any other two are what the players make of them."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from referee.core.calls import Choice, Question
from referee.core.game import Game, Move, SetTurn
from referee.core.messages import Message, verbatim
from referee.core.observer import Findings, Observer
from referee.core.seats import Seat
from referee.games.memory.places import GridPlace, follow
from referee.games.memory.rules import MOST_PAIRS, Award, CountPairs, Memory, TurnTwo
from referee.observation.observation import Need
from referee.observation.table import TableState

_SHOWN_S = 0.3  # for which a front must show; lower takes a finger for one, and higher misses a quick look
_TAKING_S = 5.0  # between the two cards of a pair that is taken unseen; higher joins two strays into a pair


class MemoryObserver(Observer):
    """Takes the cards that are turned two at a time, for whoever's turn it is. It needs no seats and no deck."""

    needs = Need.TWINS | Need.BACKS

    def __init__(self) -> None:
        self._places: list[GridPlace] = []
        self._turns = 0
        self._won: tuple[Memory, list[GridPlace]] | None = None
        """The game after the last pair, and where that lay."""
        self._unsure_of: Memory | None = None
        """The game as it stood while turns may have gone unseen."""

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        assert isinstance(game, Memory)
        last = self.table
        if self._remember(table, seats):
            self._places = []
            self._unsure_of = game if game.turns and len(game.players) > 1 else None
        follow(self._places, table, last, is_dealing=not game.turns)
        if game.turns > self._turns:  # somebody has tapped this turn
            _book(self._turned[:2], won=True)
        moves = [] if game.outcome else list(self._moves(game))
        self._turns = game.after(*moves).turns
        names = (game.players[seat] for seat in game.seats_from(game.seat))
        choices = tuple(Choice(verbatim(name), SetTurn((name,))) for name in names)
        question = Question("turn", Message("I could not see for a while. Who plays now?"), choices, needs_a_tap=True)
        return Findings(moves, (question,) if game == self._unsure_of else ())

    def panel(self, game: Game) -> dict[str, object]:
        cards = [place.card for place in self._turned if not (place.is_down or place.empty_s)]
        may_match = any({card.id for card in cards} == set(two) for two in self.table.layout.maybe)
        return {"turned": len(cards), "unsure": may_match or any(card.unsure for card in cards)}

    @property
    def _turned(self) -> list[GridPlace]:
        """Those that are not yet booked, in order. Each is booked only once, so that an undo stands."""
        turned = (place for place in self._places if place.shown_s - place.turned_s >= _SHOWN_S)
        return sorted(turned, key=lambda place: place.turned_s)

    def _moves(self, game: Memory) -> Iterator[Move]:
        if self._won and self._won[0] == game and not any(place.is_won for place in self._won[1]):
            self._won = None  # they were look-alikes, and have been turned back
            yield from (Award(game.player, taken_back=True), TurnTwo(game.player, pair=False))
            return
        turned = self._turned
        two = turned[:2]
        if len(turned) == 3:  # the next player has begun, or else a back was misread: what becomes of them will tell
            if not (two := next(filter(self._is_a_turn, map(list, combinations(turned, 2))), [])):
                return
            _book([place for place in turned if place.turned_s < two[1].turned_s and place not in two], won=False)
        gone = [place for place in self._places if place.is_gone and not place.is_won]
        won = self._pair(two, gone) if two or game.turns else []
        if won or self._is_missed(two, game):
            left = min((sum(not place.is_won for place in self._places) + 1) // 2, MOST_PAIRS)
            moves: list[Move] = [CountPairs(left)] if left != game.left else []
            moves.append(TurnTwo(game.player, pair=bool(won)))
            self._won = (game.after(*moves), won) if won else None
            _book(two, won=False)
            _book(won, won=True)
            yield from moves
        elif len(two) < 2 and not (len(gone) == 1 and game.turns and gone[0].empty_s < _TAKING_S):
            # One card that strays, or many that are cleared away, are no move.
            self._places = [place for place in self._places if place not in gone]

    def _are_twins(self, two: list[GridPlace]) -> bool:
        return self.table.layout.group_of([place.card.id for place in two]) is not None

    def _is_a_turn(self, two: list[GridPlace]) -> bool:
        return self._are_twins(two) or all(place.is_down or place.is_gone for place in two)

    def _pair(self, two: list[GridPlace], gone: list[GridPlace]) -> list[GridPlace]:
        """Return the two that are twins, or have been kept. A hand may have hidden either front."""
        if any(place.is_down for place in two):
            return []
        if len(two) == 2 and self._is_a_turn(two):
            return two
        return gone if len(gone) == 2 else []

    def _is_missed(self, two: list[GridPlace], game: Memory) -> bool:
        """Return whether one has been turned back, or the next two are up while both still lie there."""
        if not any(place.is_down for place in two):
            return len(self._turned) > 2 and all(place.shown_s == self.table.time_s for place in two)
        is_alone = self.table.clear and sum(place.turned_s < math.inf for place in self._places) == 1
        if is_alone and not game.turns:  # it flipped over in the dealing
            _book(two, won=False)
        return len(two) == 2 or (is_alone and game.turns > 0)


def _book(places: Sequence[GridPlace], *, won: bool) -> None:
    for place in places:
        place.turned_s = math.inf
        place.is_won = won
