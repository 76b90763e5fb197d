"""A batch of cards that was laid out to be taught: found, grouped, and with names proposed."""

from dataclasses import dataclass, replace

from referee.core.messages import Message
from referee.observation.layout import Doubt, Point
from tabletop.decks.deck import Deck, DeckError, Picture
from tabletop.weights import namer_of, shipped_reader
from vision.core import quads
from vision.core.frame import Frame
from vision.detection.cover import hidden_part
from vision.detection.detector import reading_order
from vision.detection.plane import fit_plane
from vision.matching.faces import Face
from vision.matching.legibility import Reading
from vision.recognition.appearance import measure_appearance
from vision.recognition.namer import BEYOND_DOUBT
from vision.recognition.portraits import portrait
from vision.recognition.teachable import MOST_MISFIT, QUORUM, teachable_outlines

_TWINS = BEYOND_DOUBT + 0.5  # in one picture; higher asks about more twins one by one, lower may group look-alikes
_MOST_HIDDEN = 0.08  # of a card; higher teaches fingers too
_KEPT = 3  # pictures of one group


@dataclass(frozen=True)
class BatchCard:
    """One card that was found."""

    corners: tuple[Point, ...]
    picture: Picture
    doubt: Doubt | None


@dataclass(frozen=True)
class CardGroup:
    """The copies of one card, by their places in the batch."""

    cards: list[int]
    known: str | None
    """Its name, if the deck has this card already."""
    proposed: dict[str, str]
    """A word for those of its traits that can be read off it."""


@dataclass(frozen=True)
class Batch:
    """The cards in one picture."""

    cards: list[BatchCard]
    groups: list[CardGroup]
    """Of the cards that have no `doubt`."""

    @classmethod
    def of(cls, frame: Frame, deck: Deck) -> "Batch":
        image = frame.blanked()
        detected = [each for each in shipped_reader().detector.detect(frame.image).cards if frame.on_table(each.quad)]
        outlines = list(zip(detected, teachable_outlines(image, [each.quad for each in detected]), strict=True))
        unclear = [each for each, outline in outlines if outline is None]
        table = [each if outline is None else replace(each, quad=outline) for each, outline in outlines]
        cards = []
        plane = fit_plane([each.quad for each in table]) if len(table) >= QUORUM else None
        for index, found in enumerate(reading_order(table)):
            reading = Reading(Face.cut(image, found.quad, hidden_part(found, table, image, by_things=False)))
            doubt = Doubt.COVERED if reading.face.hidden_share > _MOST_HIDDEN else reading.doubt
            if found in unclear or (plane and plane.misfit(found.quad) > MOST_MISFIT):
                doubt = doubt or Doubt.EDGES
            corners = quads.as_points(found.quad, 1)
            cards.append(BatchCard(corners, Picture.of(str(index), portrait(image, found.quad)), doubt))
        return cls(cards, _grouped(cards, deck))

    def pictures(self, cards: list[int], label: str) -> list[Picture]:
        """Return the first few of these cards' pictures, by a name. Raises `DeckError`."""
        if not set(cards) <= set(range(len(self.cards))):
            raise DeckError(Message("that batch has no such card"))
        return [Picture(label, self.cards[index].picture.content) for index in cards[:_KEPT]]


def _grouped(cards: list[BatchCard], deck: Deck) -> list[CardGroup]:
    taught = namer_of([picture.example for picture in deck.pictures])
    groups: dict[str, CardGroup] = {}
    for index, card in enumerate(cards):
        if card.doubt:
            continue
        face = card.picture.example.face
        firsts = namer_of([cards[group.cards[0]].picture.example for group in groups.values()])
        if twin := firsts.label(face, _TWINS):
            groups[twin].cards.append(index)
        else:
            groups[card.picture.label] = CardGroup([index], taught.label(face, BEYOND_DOUBT), _proposed(face, deck))
    return list(groups.values())


def _proposed(face: Face, deck: Deck) -> dict[str, str]:
    if not (vocabulary := deck.vocabulary):
        return {}
    words = vocabulary.propose(measure_appearance(face))
    return {trait.name: words[trait.name] for trait in vocabulary.traits if words.get(trait.name) in trait.words}
