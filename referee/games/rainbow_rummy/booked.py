"""The cards that are booked, which means that a move has been made of them, until others take their places."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.rules import DoubleRainbow
from referee.games.rainbow_rummy.unnamed import in_place_of
from referee.observation.layout import Card

_MOST = 16  # cards kept: two rows' worth
_AWAY_S = 2.2  # lower books a card twice that was lifted and put back; higher misses a second Brush in its place


class BookedCards:
    """Tells booked cards from new ones. One that is lifted and put back is not new, nor one whose move was undone."""

    def __init__(self) -> None:
        self.cards: list[Card] = []
        """In the order of their turning."""
        self._collected: set[int] = set()
        """The ids of those that have been seen in a player's collection."""
        self._seen_s: dict[int, float] = {}

    def add(self, *cards: Card) -> None:
        self.cards = [*self.cards, *cards][-_MOST:]

    def adopt(self, row: Sequence[Card], *labels: Sequence[str]) -> None:
        """Book the row's cards that any of these lists names, whose moves a tap or an earlier observer made."""
        spare = reduce(or_, map(Counter[str | None], labels)) - Counter(card.label for card in self.cards)
        for card in row:
            if spare[card.label] > 0 and not any(self._is_same(card, old) for old in self.cards):
                spare[card.label] -= 1
                self.add(card)

    def forget(self, card_id: int) -> None:
        self.cards = [card for card in self.cards if card.id != card_id]

    def rename(self, card_id: int, label: str) -> None:
        self.cards = [replace(card, label=label) if card.id == card_id else card for card in self.cards]

    def staying(self, game: DoubleRainbow) -> list[Card]:
        """Return those that the game has face up in the row."""
        labels = {card.label for card in game.face_up}
        return [card for card in self.cards if card.label in labels]

    def as_known(self, row: Sequence[Card], game: DoubleRainbow) -> list[Card]:
        """Return the row with its misreadings put right.

        While most of the face-up cards lie as they did, another name in the place of one is a misreading.
        """
        staying = self.staying(game)
        olds = {card: old for card in row for old in staying if card.label != BACK and in_place_of(card, old)}
        if 2 * sum(card.label == old.label for card, old in olds.items()) < len(staying):
            return list(row)
        return [replace(card, label=olds[card].label) if card in olds and card.label else card for card in row]

    def fresh(self, row: Sequence[Card], game: DoubleRainbow) -> list[Card]:
        """Return the row's faces that are not booked.

        The game's own cards are known by name too, in case the row has been pushed along.
        """
        faces = [card for card in row if card.label not in (BACK, None)]
        old = [card for card in faces if any(self._is_same(card, each) for each in self.cards)]
        spare = Counter[str | None](card.label for card in game.in_row) - Counter(card.label for card in old)
        fresh: list[Card] = []
        for card in faces:
            spare[card.label] -= card not in old
            if card in old and card.label in game.row_labels:
                fresh = []  # what lies before it is a poor outline, since cards are turned in order
            elif card not in old and spare[card.label] < 0 and not card.unsure:
                fresh.append(card)
        return fresh

    def shown(self, game: DoubleRainbow) -> Card | None:
        """Return the card that waits to be settled.

        Its move may have been overruled, so its label need not be the game's.
        """
        if not game.shown:
            return None
        alike = [card for card in self.cards if card.label == game.shown.label]
        return next(reversed(alike or self.cards), None)

    def note_the_collected(self, elsewhere: Sequence[Card], game: DoubleRainbow) -> None:
        """Note those that have turned up elsewhere, since a card with the same name in the old place is another."""
        for old in self.cards:
            if old.label not in game.row_labels and any(
                card.label == old.label and card.id > old.id for card in elsewhere
            ):
                self._collected.add(old.id)
        self._collected &= {card.id for card in self.cards}

    def forget_the_gone(self, row: Sequence[Card], game: DoubleRainbow, time_s: float) -> None:
        """Drop those that were replaced, or have been away for a while.

        A Brush may be followed by another before the back between them is seen.
        """
        kept = []
        seen_s = {}
        staying = self.staying(game)
        shown = self.shown(game)
        for old in self.cards:
            lies = any(self._is_same(card, old) for card in row)
            seen_s[old.id] = time_s if lies else self._seen_s.get(old.id, time_s)
            replaced = not lies and any(card.label and in_place_of(card, old) for card in row)
            away = old not in staying and time_s - seen_s[old.id] > _AWAY_S
            if old is shown or not (replaced or away):
                kept.append(old)
        self.cards = kept
        self._seen_s = seen_s

    def _is_same(self, card: Card, old: Card) -> bool:
        put_back = card.label == old.label and in_place_of(card, old) and old.id not in self._collected
        return card.id == old.id or put_back
