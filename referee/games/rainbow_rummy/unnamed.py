"""The row's cards that have no name, and which of them are worth asking about."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

from referee.core.calls import UNKNOWN_S
from referee.core.vocabulary import BACK
from referee.observation.layout import Card


@dataclass(eq=False)
class _UnnamedCard:
    card: Card
    since_s: float
    turned: bool
    """It came where the next card was due. Any other is more likely a back with a poor outline."""
    asked: bool = False
    excused: bool = False
    """Its move has been tapped in."""


class UnnamedCards:
    def __init__(self) -> None:
        self._here: dict[int, _UnnamedCard] = {}
        self._missed: list[int] = []

    @property
    def asked(self) -> list[int]:
        return [*(number for number, each in self._here.items() if each.asked), *self._missed]

    def blocks(self, card: Card, row: Sequence[Card]) -> bool:
        """Whether one lies before this card, and must be booked first."""
        return any(each.id in self._here and not self._here[each.id].excused for each in row[: row.index(card)])

    def excuse_first(self, row: Sequence[Card]) -> list[Card]:
        """The one that was due, if there is one."""
        first = [card for card in row if card.id in self._here and not self._here[card.id].excused][:1]
        for card in first:
            self._here[card.id].excused, self._here[card.id].turned = True, False
        return first

    def named(self, card_id: int) -> None:
        self._missed = [each for each in self._missed if each != card_id]

    def look(self, row: Sequence[Card], staying: Sequence[Card], laid: Collection[int], time_s: float) -> int | None:
        """At the `row` from its start. Returns the id of one that was turned, and has made way for a back."""
        due, lying = list(takewhile(lambda card: card.label != BACK, row)), {card.id: card for card in row}
        for card in row:
            if card.label or any(in_place_of(card, each) for each in staying):
                self._here.pop(card.id, None)
            else:
                stranger = self._here.setdefault(card.id, _UnnamedCard(card, time_s, card in due and card.id in laid))
                stranger.asked |= card in due and not card.unsure and time_s - stranger.since_s > UNKNOWN_S
        for number, stranger in list(self._here.items()):
            if number not in lying and (heir := next((c for c in row if in_place_of(c, stranger.card)), None)):
                del self._here[number]
                if heir.label == BACK and heir.id in laid and stranger.turned and stranger.asked and not self._here:
                    self._missed = [*self._missed[-1:], number]
                    return number
        return None


def in_place_of(card: Card, old: Card) -> bool:
    return math.dist(card.middle, old.middle) < 0.45 * card.width_px
