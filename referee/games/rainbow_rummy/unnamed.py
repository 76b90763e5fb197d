"""The row's cards that have no name, and which of them are worth asking about."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from referee.core.observer import UNKNOWN_S
from referee.core.vocabulary import BACK
from referee.observation.layout import Card
from referee.observation.table import TableState

_SAME_PLACE = 0.45  # card widths; higher takes a card for its neighbour


@dataclass(eq=False)
class _UnnamedCard:
    """A card in the row that has no name."""

    card: Card
    since_s: float
    turned: bool
    """It came where the next card was due. Any other is more likely a back with a poor outline."""
    asked: bool = False
    is_tapped_in: bool = False


class UnnamedCards:
    """Follows the row's cards that have no name, until they get one or go."""

    def __init__(self) -> None:
        self._here: dict[int, _UnnamedCard] = {}
        self._missed: list[int] = []

    @property
    def asked(self) -> list[int]:
        return [*(card_id for card_id, each in self._here.items() if each.asked), *self._missed]

    def blocks(self, card: Card, row: Sequence[Card]) -> bool:
        """Return whether one lies before this card, and must be booked first."""
        return any(each.id in self._here and not self._here[each.id].is_tapped_in for each in row[: row.index(card)])

    def tapped_in(self, row: Sequence[Card]) -> list[Card]:
        """Return the first, if there is one, as the card of a move that was tapped in. It then blocks no other."""
        for card in row:
            if (unnamed := self._here.get(card.id)) and not unnamed.is_tapped_in:
                unnamed.is_tapped_in = True
                unnamed.turned = False
                return [card]
        return []

    def missed(self, card_id: int) -> None:
        """Ask about one that has gone."""
        self._missed = [*self._missed[-1:], card_id]

    def named(self, card_id: int) -> None:
        self._missed = [each for each in self._missed if each != card_id]

    def update(self, row: Sequence[Card], staying: Sequence[Card], table: TableState) -> int | None:
        """Follow the `row`, from its start. Return the id of one that was turned, and has made way for a back."""
        due = list(takewhile(lambda card: card.label != BACK, row))
        lying = {card.id for card in row}
        for card in row:
            if card.label or any(in_place_of(card, each) for each in staying):
                self._here.pop(card.id, None)
            else:
                unnamed = self._here.setdefault(
                    card.id, _UnnamedCard(card, table.time_s, card in due and card.id in table.laid_from)
                )
                unnamed.asked |= card in due and not card.unsure and table.time_s - unnamed.since_s > UNKNOWN_S
        for card_id, unnamed in list(self._here.items()):
            if card_id in lying or not (successor := next((c for c in row if in_place_of(c, unnamed.card)), None)):
                continue
            del self._here[card_id]
            is_gap_filled = successor.label == BACK and successor.id in table.laid_from
            if is_gap_filled and unnamed.turned and unnamed.asked and not self._here:
                self.missed(card_id)
                return card_id
        return None


def in_place_of(card: Card, old: Card) -> bool:
    return card.is_within(_SAME_PLACE, old)
