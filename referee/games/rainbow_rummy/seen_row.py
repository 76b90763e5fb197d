"""The row as the camera sees it, held against the row that the game has."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Literal

from referee.core.seats import Seat
from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.booked import BookedCards
from referee.games.rainbow_rummy.row import RowFinder
from referee.games.rainbow_rummy.rules import DoubleRainbow
from referee.games.rainbow_rummy.unnamed import in_place_of
from referee.observation.layout import Card, Layout
from referee.observation.table import TableState

_GONE_S = 0.7  # for which a card or the row must be away; lower takes a passing hand for a move
_LIFTED_S = 4.0  # a child may lift a card for so long, and put it back
_LEAST_LYING = 1 / 3  # of the face-up cards, for the row to be there; higher takes a few missed outlines for its end


class SeenRow:
    """Parts the table's cards into the row and the rest, and says what has become of the game's cards."""

    def __init__(self) -> None:
        self.table = TableState(0, Layout(0, 0))
        self.seats: Sequence[Seat] = ()
        self.cards: list[Card] = []
        """The row, from its start."""
        self.elsewhere: list[Card] = []
        self.aside: set[int] = set()
        """The ids of won cards and the last game's, which may lie in line with the row."""
        self.booked = BookedCards()
        self._finder = RowFinder()
        self._gone_since_s: dict[str, float] = {}

    @property
    def found(self) -> bool:
        return self._finder.found

    @property
    def ids(self) -> list[int]:
        return [card.id for card in self.cards]

    @property
    def backs(self) -> int:
        return sum(card.label == BACK for card in self.cards)

    def update(self, table: TableState, game: DoubleRainbow, seats: Sequence[Seat]) -> None:
        self.table = table
        self.seats = seats
        in_play = [card for card in table.cards if card.id not in self.aside or card.label == BACK]
        cards = self._finder.cards(in_play, len(game.face_up) + game.face_down, game.row_labels)
        if self.found:
            won = game.won_labels
            self.aside |= {card.id for card in in_play if card.label in won and card not in cards}
        self.cards = self._from_start(self.booked.as_known(cards, game), game)
        self.elsewhere = [card for card in table.cards if card.id not in self.ids]

    def fresh(self, game: DoubleRainbow) -> list[Card]:
        """Return the faces that no move has been made of, from the row's start."""
        return self.booked.fresh(self.cards, game)

    def has_gone(self, game: DoubleRainbow) -> bool:
        return self._lying(game) < _LEAST_LYING * len(game.face_up)

    def holds_shown(self, game: DoubleRainbow) -> bool:
        """Return whether the card that waits for its call to be settled still lies in the row."""
        shown = self.booked.shown(game)
        label = shown.label if shown else game.shown and game.shown.label
        alike = [card for card in self.cards if card.label == label]
        in_place = shown and any(in_place_of(card, shown) for card in alike)
        return bool(in_place) or len(alike) > sum(card.label == label for card in game.face_up)

    def was_called_right(self, game: DoubleRainbow) -> bool | None:
        """Return whether the shown card was called right, once that shows. A right one stays, and a wrong one goes."""
        fresh = self.fresh(game)
        is_last = game.face_down == 1
        if self.holds_shown(game):
            self.reset_timers()
            return True if fresh and game.face_down > 1 else None
        if shown := self.booked.shown(game):
            is_replaced = any(card.label and in_place_of(card, shown) for card in self.cards)
        else:
            is_replaced = bool(fresh) or (is_last and self.backs > 0)
        if self.has_gone(game):
            is_won = is_last and game.draw_pile and (is_replaced or self._is_gone_for("row", _GONE_S))
            return True if is_won else None
        if is_last:  # the winner of a row may pick up its last card first
            is_busy = any(card.middle in self.table.busy for card in self.cards)
            rest_lies = self._lying(game) >= len(game.face_up) and not is_busy
            is_wrong = (is_replaced and game.draw_pile) or (rest_lies and self._is_gone_for("card", _LIFTED_S))
            return False if is_wrong else None
        given = {card.label for card in self.elsewhere if card.id not in self.aside}
        is_given = game.shown and game.shown.label in given
        is_gone = self._is_gone_for("card", _GONE_S if is_given or not game.draw_pile else _LIFTED_S)
        return False if is_replaced or fresh or is_gone else None

    def reset_timers(self) -> None:
        """Forget for how long the shown card and the row have been away."""
        self._gone_since_s.clear()

    def taker_of(
        self, labels: Collection[str], game: DoubleRainbow, players: Sequence[str], cards: Sequence[Card]
    ) -> str | None:
        """Return the player by whom most `cards` with these labels lie, if each player's side of the table is known."""
        homes = {}
        for name in players:
            held = {card.label for card in game.collections[game.seat_of(name)].cards} - set(labels)
            homes[name] = [card.middle for card in cards if card.label in held]
            homes[name] += [seat.edge(self.table.layout) for seat in self.seats if seat.name == name]
        if not all(homes.values()):
            return None
        votes = Counter(
            min(homes, key=lambda name: min(math.dist(card.middle, place) for place in homes[name]))
            for card in cards
            if card.label in labels
        )
        return votes.most_common(1)[0][0] if votes else None

    def _from_start(self, cards: list[Card], game: DoubleRainbow) -> list[Card]:
        """Return a line of cards with its faces before its backs, or with no backs its first card before the rest."""
        backs = [place for place, card in enumerate(cards) if card.label == BACK]
        faces = [place for place, card in enumerate(cards) if card.label not in (BACK, None)]
        faces = faces or [place for place, card in enumerate(cards) if not card.label]
        first = {card.label for card in game.face_up[:1]} | {card.label or "" for card in self.booked.cards[:1]}
        early = faces if backs else [place for place in faces if cards[place].label in first]
        late = backs or faces
        return cards[::-1] if early and late and fmean(early) > fmean(late) else cards

    def _lying(self, game: DoubleRainbow) -> int:
        """Return how many of the face-up cards are there. Those under a hand still are."""
        shown = self.booked.shown(game)
        earlier = {card.id for card in self.booked.cards if card is not shown}
        labels = {card.label for card in game.face_up}
        return sum(card.label in labels or card.id in earlier for card in self.cards)

    def _is_gone_for(self, what: Literal["row", "card"], seconds: float) -> bool:
        """Return whether so long has passed since it was first missed. The first call starts its timer."""
        return self.table.time_s - self._gone_since_s.setdefault(what, self.table.time_s) >= seconds
