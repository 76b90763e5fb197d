"""A batch of cards that was laid out to be taught: found, grouped, and with names proposed."""

from dataclasses import dataclass, field, replace

import numpy as np

from referee.core.messages import Message
from referee.observation.layout import Doubt, Point
from tabletop.decks.deck import Deck, DeckError, DeckPicture
from tabletop.decks.proposals import NameProposer
from tabletop.weights import namer_of, shipped_reader
from vision.core import quads
from vision.core.frame import Frame
from vision.detection.cover import hidden_part
from vision.detection.detector import reading_order
from vision.detection.plane import fit_plane
from vision.matching.faces import Face
from vision.matching.legibility import Reading
from vision.recognition.namer import BEYOND_DOUBT
from vision.recognition.numerals import find_glyphs, upright_lead
from vision.recognition.portraits import portrait
from vision.recognition.teachable import MOST_MISFIT, QUORUM, teachable_outlines

_MOST_HIDDEN_SHARE = 0.08  # of a card; higher teaches fingers too
_PICTURES_EACH = 3  # kept of one group; more are surer in other light, and slow the naming


@dataclass(frozen=True)
class BatchCard:
    """One card that was found."""

    corners: tuple[Point, ...]
    picture: DeckPicture
    doubt: Doubt | None


@dataclass(frozen=True)
class CardGroup:
    """The copies of one card, by their places in the batch."""

    cards: list[int]
    known: str | None
    """Its name, if the deck has this card already."""
    proposed: dict[str, str] = field(default_factory=dict)
    """A word for those of its traits that can be read off it."""


@dataclass(frozen=True)
class Batch:
    """The cards in one picture."""

    cards: list[BatchCard]
    groups: list[CardGroup]
    """Of the cards that have no `doubt`."""

    @classmethod
    def of(cls, frame: Frame, deck: Deck) -> "Batch":
        """Return the cards on the table in a frame, named as far as the deck allows."""
        image = frame.blanked()
        detected = [each for each in shipped_reader().detector.detect(frame.image).cards if frame.on_table(each.quad)]
        outlines = list(zip(detected, teachable_outlines(image, [each.quad for each in detected]), strict=True))
        unclear = [each for each, outline in outlines if outline is None]
        table = [each if outline is None else replace(each, quad=outline) for each, outline in outlines]
        plane = fit_plane([each.quad for each in table]) if len(table) >= QUORUM else None
        table = reading_order(table)
        portraits = _upright([portrait(image, each.quad) for each in table])
        cards = []
        for index, found in enumerate(table):
            reading = Reading(Face.cut(image, found.quad, hidden_part(found, table, image, by_things=False)))
            doubt = Doubt.COVERED if reading.face.hidden_share > _MOST_HIDDEN_SHARE else reading.doubt
            if found in unclear or (plane and plane.misfit(found.quad) > MOST_MISFIT):
                doubt = doubt or Doubt.EDGES
            corners = quads.as_points(found.quad, 1)
            cards.append(BatchCard(corners, DeckPicture.of(str(index), portraits[index]), doubt))
        return cls(cards, _grouped(cards, deck)).proposed_by(deck)

    def proposed_by(self, deck: Deck) -> "Batch":
        """Return the batch with its words proposed afresh, by all that the deck has been taught."""
        if not deck.vocabulary:
            return self
        proposer = NameProposer(deck.vocabulary, deck.pictures)
        words = (proposer.propose(self.cards[group.cards[0]].picture.appearance) for group in self.groups)
        return replace(self, groups=[replace(group, proposed=next(words)) for group in self.groups])

    def pictures(self, cards: list[int], label: str) -> list[DeckPicture]:
        """Return the first few of these cards' pictures, by a name. Raises `DeckError`."""
        if not set(cards) <= set(range(len(self.cards))):
            raise DeckError(Message("that batch has no such card"))
        return [self.cards[index].picture.called(label) for index in cards[:_PICTURES_EACH]]


def _upright(portraits: list[np.ndarray]) -> list[np.ndarray]:
    """Turn each so that its numeral is upright. One whose numeral does not tell is taken to lie as most do."""
    leads = [upright_lead(find_glyphs(each)) for each in portraits]
    most = sum(map(np.sign, leads))
    return [each if (lead or most) >= 0 else quads.turned(each, 2) for each, lead in zip(portraits, leads, strict=True)]


def _grouped(cards: list[BatchCard], deck: Deck) -> list[CardGroup]:
    taught = namer_of([picture.example for picture in deck.pictures])
    groups: dict[str, CardGroup] = {}
    for index, card in enumerate(cards):
        if card.doubt:
            continue
        face = card.picture.example.face
        firsts = namer_of([cards[group.cards[0]].picture.example for group in groups.values()])
        if twin := firsts.label(face, BEYOND_DOUBT):
            groups[twin].cards.append(index)
        else:
            known = taught.label(face, BEYOND_DOUBT)
            groups[card.picture.label] = CardGroup([index], known and deck.spelt(known))
    return list(groups.values())
