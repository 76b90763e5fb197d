"""Follows one round's row over time, apart from the deck, the won arrows and the last round's cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.games.illusion.faces import is_among, lies_at
from referee.games.illusion.row import Row, RowCorrections, find_row, gap
from referee.observation.colours import Colour, Measure
from referee.observation.layout import Card, Doubt
from referee.observation.table import TableState

_FIRST_GAP = 1.0  # card widths: a card that lies further from an arrow starts no round
_SETTLING_S = 0.6  # a card that is laid and taken back sooner was never played


@dataclass(frozen=True)
class RowView:
    """The row as one table shows it."""

    row: Row | None = None
    faces: tuple[Measure, ...] = ()
    colour: Colour | None = None
    """The arrow's, if that could be read."""
    steady: bool = False
    """No hand is at it, and it has been so for a moment."""
    table: tuple[Card, ...] = ()
    """All the cards in view."""

    @property
    def starts_a_round(self) -> bool:
        """Whether it looks like a round's row.

        A won arrow may happen to lie near a pile, but seldom points at it. It may point at the next one that is won,
        which passes for a front while it is half hidden or still on its way.
        """
        if not ((row := self.row) and row.cards and self.colour):
            return False
        is_plain = row.pointed_at and self.faces[0].doubt not in (Doubt.COVERED, Doubt.BLURRED)
        return gap(row.arrow, row.cards[0]) < _FIRST_GAP and (is_plain or len(row.cards) > 1)


class RowTracker:
    """Finds one round's row in each table, and says when it lies still."""

    def __init__(self) -> None:
        self.view = RowView()
        self._since_s = 0.0
        self._arrow: tuple[Card, Measure] | None = None
        self._members: list[Measure] = []
        self._strangers: list[Card] = []
        self.bystanders: Sequence[Card] = []
        """What lay on the table before the round, and so is no part of its row."""
        self._stock: Sequence[Card] = []
        self._last_row: Row | None = None

    def choose(self, card: Card, face: Measure, role: str) -> None:
        """Take a player's word that a card is the "arrow", a "member" of the row, or a "stranger" to it."""
        self._members = [each for each in self._members if not is_among(each, [face])]
        self._strangers = [each for each in self._strangers if not lies_at(card, [each])]
        if role == "arrow":
            self._arrow = (card, face)
            self.bystanders = []
        elif role == "member":
            self._members.append(face)
        else:
            self._strangers.append(card)

    def end_round(self, stock: Sequence[Card]) -> None:
        """Forget the row. The `stock` lay beside it, as the deck does, and is no part of the next while it lies so."""
        self._arrow = None
        self._members = []
        self._stock = stock

    def unsettle(self, time_s: float) -> None:
        """Let the row settle anew, as after a gap."""
        self._since_s = time_s

    def update(self, table: TableState, colour: Colour | None) -> RowView:
        """Return the row in this table. `colour` is the round's, once it has begun."""
        if not table.busy:
            self._strangers = _still_lying(self._strangers, table)
            self._stock = _still_lying(self._stock, table)
            self.bystanders = _still_lying(self.bystanders, table)
        row = self._find(table, colour)
        faces = tuple(table.measures[card.id] for card in row.cards) if row else ()
        near = [each for each in (row, self._last_row if colour else None) if each]
        busy = any(each.reaches(point) for each in near for point in table.busy) if near else bool(table.busy)
        same = len(faces) == len(self.view.faces) and all(
            is_among(a, [b]) for a, b in zip(faces, self.view.faces, strict=True)
        )
        if busy or not same or bool(row) != bool(self.view.row) or table.time_s < self._since_s:
            self._since_s = table.time_s
        arrow = table.measures[row.arrow.id].arrow if row else None
        steady = table.time_s - self._since_s >= _SETTLING_S
        self.view = RowView(row, faces, arrow.colour if arrow else None, steady, table.cards)
        if steady:
            self._last_row = row or self._last_row
            if row and faces and colour and (arrow or self._held_arrow(table) == row.arrow.id):
                self._arrow = row.arrow, table.measures[row.arrow.id]
        return self.view

    def _find(self, table: TableState, colour: Colour | None) -> Row | None:
        cards = table.cards
        faces = table.measures
        members = {card.id for card in cards if is_among(faces[card.id], self._members)}
        stock = {card.id for card in cards if lies_at(card, self._stock) and not faces[card.id].arrow}
        strangers = ({card.id for card in cards if lies_at(card, self._strangers)} | stock) - members
        won = {card.id for card in cards if colour and (seen := faces[card.id].arrow) and seen.colour != colour}
        corrections = RowCorrections(self._held_arrow(table), members, strangers)
        row = find_row(table.layout, faces, replace(corrections, strangers=strangers | won))
        if (row := row or find_row(table.layout, faces, corrections)) is None:
            return None
        old = {card.id for card in row.cards[1:] if lies_at(card, self.bystanders)} - members
        return find_row(table.layout, faces, RowCorrections(row.arrow.id, members, strangers | old)) if old else row

    def _held_arrow(self, table: TableState) -> int | None:
        """Return the id of the card that looks like this round's arrow, and lies about where it did."""
        if self._arrow is None:
            return None
        place, face = self._arrow
        alike = [card for card in table.cards if is_among(table.measures[card.id], [face])]
        nearest = min(alike, key=place.distance_px, default=None)
        return nearest.id if nearest and (lies_at(nearest, [place]) or not face.arrow) else None


def _still_lying(cards: Sequence[Card], table: TableState) -> list[Card]:
    return [card for card in cards if lies_at(card, table.cards)]
