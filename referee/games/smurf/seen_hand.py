"""Which cards a hand's move was made of, so that a card's new name can correct that move."""

from dataclasses import dataclass, replace

from referee.core.game import with_item
from referee.games.smurf.cards import Character
from referee.games.smurf.landed import CardPair
from referee.games.smurf.moves import Hand
from referee.observation.layout import Card


@dataclass
class SeenHand:
    """A hand that the camera saw, with its two cards in the players' order."""

    booked: Hand
    pair: CardPair
    by_others: bool = False
    """Whether its move may be an earlier observer's, or the players' answer to whose card is whose."""

    @property
    def cards(self) -> list[Card]:
        return [each.card for each in self.pair]

    @property
    def ids(self) -> list[int]:
        return [card.id for card in self.cards]

    def fits(self, hand: Hand) -> bool:
        """Return whether a hand is this one, either way round."""
        return hand.players == self.booked.players and set(hand.cards) == {card.label for card in self.cards}

    def with_card(self, hand: Hand, card_id: int, label: str) -> Hand:
        """Return the hand with one card renamed. The players may have said that it was the other's."""
        place = self.ids.index(card_id)
        old = self.cards[place].label
        if hand.cards[place] != old == hand.cards[1 - place]:
            place = 1 - place
        one, other = with_item(hand.cards, place, Character(label))
        return replace(hand, cards=(one, other))
