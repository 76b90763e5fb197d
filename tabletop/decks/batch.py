"""A batch of cards that was laid out to be taught: found, grouped, and with names proposed."""

from dataclasses import dataclass, field, replace

from referee.observation.layout import Doubt, Point
from tabletop.decks.deck import Deck, Picture
from tabletop.weights import namer_of, shipped_reader
from vision.core import quads
from vision.core.frame import Frame
from vision.detection.cover import hidden_part
from vision.detection.detector import reading_order
from vision.detection.plane import fit_plane
from vision.matching.faces import Face
from vision.matching.legibility import Reading
from vision.recognition.appearance import measure_appearance
from vision.recognition.bands import with_bands
from vision.recognition.namer import BEYOND_DOUBT
from vision.recognition.portraits import portrait

_TWINS = BEYOND_DOUBT + 0.5  # in one picture; higher asks about more twins one by one, lower may group look-alikes
_MOST_HIDDEN = 0.08
_QUORUM, _MOST_MISFIT = 3, 0.06  # an outline unlike the others' has lost a part of its card
_KEPT = 3  # pictures of one group


@dataclass(frozen=True)
class BatchCard:
    corners: tuple[Point, ...]
    picture: Picture
    doubt: Doubt | None


@dataclass
class Group:
    cards: list[int]
    known: str | None = None
    """Its name, if the deck has this card already."""
    proposed: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Batch:
    cards: tuple[BatchCard, ...]
    groups: tuple[Group, ...]
    """Of the cards that have no `doubt`."""

    @classmethod
    def of(cls, frame: Frame, deck: Deck) -> "Batch":
        image, survey = frame.blanked(), shipped_reader().detector.detect(frame.image)
        table = [replace(each, quad=with_bands(image, each.quad)) for each in survey.cards if frame.on_table(each.quad)]
        cards, plane = [], fit_plane([each.quad for each in table]) if len(table) >= _QUORUM else None
        for index, found in enumerate(reading_order(table)):
            reading = Reading(Face.cut(image, found.quad, hidden_part(found, table, image)))
            doubt = Doubt.COVERED if reading.face.hidden_share > _MOST_HIDDEN else reading.doubt
            doubt = doubt or (Doubt.EDGES if plane and plane.misfit(found.quad) > _MOST_MISFIT else None)
            corners = quads.as_points(found.quad, 1)
            cards.append(BatchCard(corners, Picture.of(str(index), portrait(image, found.quad)), doubt))
        groups = _grouped(cards)
        _propose(groups, cards, deck)
        return cls(tuple(cards), tuple(groups))

    def pictures(self, cards: list[int], label: str) -> list[Picture]:
        return [Picture(label, self.cards[index].picture.content) for index in cards[:_KEPT]]


def _grouped(cards: list[BatchCard]) -> list[Group]:
    groups: dict[str, Group] = {}
    for index, card in enumerate(cards):
        if card.doubt is None:
            firsts = namer_of([cards[group.cards[0]].picture.example for group in groups.values()])
            twin = firsts.label(card.picture.example.face, _TWINS)
            groups.setdefault(twin or card.picture.label, Group([])).cards.append(index)
    return list(groups.values())


def _propose(groups: list[Group], cards: list[BatchCard], deck: Deck) -> None:
    namer = namer_of([picture.example for picture in deck.pictures])
    for group in groups:
        face = cards[group.cards[0]].picture.example.face
        group.known = namer.label(face, BEYOND_DOUBT)
        if vocabulary := deck.vocabulary:
            words = {trait.name: trait.words for trait in vocabulary.traits}
            group.proposed = {
                t: word for t, word in vocabulary.propose(measure_appearance(face)).items() if word in words[t]
            }
