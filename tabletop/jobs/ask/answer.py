"""What the answers to all three questions have in common."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import Any

from referee.core.messages import Message, sentences
from referee.observation.layout import Card, Layout
from tabletop.advice import CAMOUFLAGE_ADVICE
from tabletop.errors import NotFound
from tabletop.views.evidence_picture import evidence_picture
from vision.core.arrays import Picture
from vision.core.jpeg import to_jpeg


@dataclass(frozen=True)
class Answer:
    """A verdict, with what a page needs to show its evidence."""

    headline: Message
    reason: Message
    fields: Mapping[str, Any] = field(default_factory=dict)
    """For the page, as JSON."""
    pictures: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
    """Makers of JPEGs, by name. `evidence` is the one to show the loser."""


def evidence_of(
    headline: Message, reason: Message, draw: Callable[[], Picture], language: NullTranslations
) -> Callable[[], bytes]:
    """Return a maker of the one picture that holds a verdict and its evidence."""
    return lambda: to_jpeg(evidence_picture(headline.in_words(language), reason.in_words(language), draw()))


def too_few_cards(layout: Layout) -> Answer:
    """Return what is said of a picture with no card, or one."""
    headline = Message("I found only one card") if layout.cards else Message("I found no cards")
    advice = Message("Lay them face up and apart, and take the photo from above, with each whole card in it.")
    return Answer(headline, sentences(advice, CAMOUFLAGE_ADVICE if layout.camouflaged else None))


def chosen_cards(layout: Layout, card_ids: Sequence[int]) -> list[Card]:
    """Return the cards that were tapped, or else both if there are just two, from the left. Raises `NotFound`."""
    if not card_ids:
        return sorted(layout.cards, key=lambda card: card.middle) if len(layout.cards) == 2 else []
    by_id = {card.id: card for card in layout.cards}
    if len(by_id.keys() & set(card_ids)) != 2:
        raise NotFound(Message("Choose two of the cards in the picture."))
    return [by_id[card_id] for card_id in card_ids]
