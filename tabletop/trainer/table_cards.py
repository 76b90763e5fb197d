"""The cards of a real table that a drill may ask about: those of which vision is sure."""

from collections import Counter
from dataclasses import replace

import numpy as np

from referee.core.messages import Message
from referee.core.vocabulary import BACK
from referee.drills.drill import CardPool, DrillCard
from referee.games.registry import RULEBOOKS
from referee.observation.colours import Colour
from referee.observation.observation import Need
from referee.observation.table import TableState
from tabletop.advice import CARD_ADVICE
from tabletop.decks.ours import are_ours
from tabletop.decks.store import DeckStore
from tabletop.trainer.packs import ART_QUALITY, SAMPLED, UNNAMED, Pack, our_pack, taught_pool
from tabletop.weights import shipped_reader
from vision.core.jpeg import to_jpeg
from vision.matching.difference import where_they_differ
from vision.matching.faces import Face
from vision.recognition.face_index import LabelledFace
from vision.recognition.portraits import portrait
from vision.tracking.evidence import Evidence


def sure_cards(game: str, table: TableState) -> list[DrillCard]:
    """Return all but those that are unread, unnamed, doubtfully measured, or that may or may not have a twin."""
    needs = RULEBOOKS[game].observer.needs
    layout = table.layout
    cards = [card for card in layout.cards if card.unsure is None]
    if Need.COLOURS in needs:
        return [
            DrillCard(str(card.id), f"{UNNAMED}{card.id}", shares=measure.shares, at=card.middle)
            for card in cards
            if (measure := table.measures.get(card.id)) and not (measure.doubt or measure.arrow)
        ]
    if Need.NAMES in needs:
        return [
            DrillCard(str(card.id), card.label, at=card.middle, laid=card.id in table.laid_from)
            for card in cards
            if card.label
        ]
    group_of = {card: group for group in layout.groups for card in group}
    doubted = {each for pair in layout.maybe for card in pair for each in group_of.get(card, [card])}
    copies = Counter(table.designs.values())
    doubted |= {card for card, design in table.designs.items() if copies[design] != len(group_of.get(card, [card]))}
    return [
        DrillCard(str(card.id), f"{UNNAMED}{table.designs.get(card.id, card.id)}", at=card.middle)
        for card in cards
        if card.id not in doubted
    ]


def why_unsure(table: TableState) -> Message | None:
    """Return advice on the commonest doubt among the cards that were left out."""
    doubts = [card.unsure for card in table.layout.cards] + [each.doubt for each in table.measures.values()]
    return CARD_ADVICE[max(filter(None, doubts), key=doubts.count)] if any(doubts) else None


def table_pack(game: str, decks: DeckStore, table: TableState, evidence: Evidence, image: np.ndarray) -> Pack:
    """Return the table as it is now."""
    faces = {str(card_id): face for card_id, face in evidence.faces.items()}
    measured = evidence.measured
    outlines = {str(card.id): card for card in table.layout.cards}
    cards = sure_cards(game, table)
    is_own_box = _is_own_box(game, decks, table, image)

    def picture(key: str, colour: Colour | None) -> bytes:
        if key not in outlines:
            taught = (each.content for each in decks.pictures(game) if is_own_box and each.label == key)
            return next(taught, None) or our_pack(game).picture(key, None)
        if table.measures:
            return measured.jpeg(table.measures[int(key)], colour)
        return to_jpeg(
            faces[key].picture if key in faces else portrait(image, np.array(outlines[key].corners)), ART_QUALITY
        )

    def with_likeness(card: DrillCard) -> DrillCard:
        likeness = {
            other.design: max(float((faces[other.id].sketches @ faces[card.id].sketches[0]).max()), 0)
            for other in cards
            if other.design != card.design and other.id in faces and card.id in faces
        }
        return replace(card, likeness=likeness)

    return Pack(
        replace(
            taught_pool(game, decks) if is_own_box else _our_deck(game),
            cards=list(map(with_likeness, cards)),
            on_table=True,
        ),
        picture,
        lambda first, second: where_they_differ(shipped_reader().matcher, faces[first.id], faces[second.id]),
        outlines,
    )


def _is_own_box(game: str, decks: DeckStore, table: TableState, image: np.ndarray) -> bool:
    """Return whether the cards on the table are those that were taught. A family may have printed ours as well."""
    if not (RULEBOOKS[game].vocabulary and decks.is_taught(game)):
        return False
    named = [(card.label, card.corners) for card in table.layout.cards if card.label and card.label != BACK]
    sample = [LabelledFace(label, Face.cut(image, np.array(corners))) for label, corners in named[:SAMPLED]]
    return not are_ours(game, sample)


def _our_deck(game: str) -> CardPool:
    return our_pack(game).pool if RULEBOOKS[game].vocabulary else CardPool(())
