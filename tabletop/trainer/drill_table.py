"""The real table, lent to one child: which cards vision is sure of, and which one a hand has come to rest on."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from referee.drills.drill import Fact, Stock
from referee.games.registry import rulebook
from referee.observation.colours import Colour
from referee.observation.hands import HandsState
from referee.observation.layout import Card
from referee.observation.observation import Need
from referee.observation.table import TableState
from tabletop.advice import MEASURING_ADVICE
from tabletop.decks.store import DeckStore
from tabletop.trainer.packs import UNNAMED, Pack, our_pack
from tabletop.weights import shipped_reader
from vision.core.frame import Frame
from vision.core.photos import to_jpeg
from vision.matching.difference import where_they_differ
from vision.matching.faces import Face
from vision.recognition.portraits import portrait
from vision.tracking.slaps import cards_under

_STEADY_S = 0.6
_DWELL_S = 0.35  # a hand that only passes, or hovers on its way, answers nothing
_CONTACT_S = 4.0
_READING_S = 1.0  # a slap may come so long before its card has been read
_ON_IT, _PLAINLY = 0.3, 0.1  # how squarely a hand must cover a card, and by how much more than any other


class DrillTable:
    """For one thread at a time."""

    def __init__(self, game: str, decks: DeckStore, *, hurried: bool) -> None:
        """A `hurried` child slaps twins as soon as they show, so nothing waits for a clear table."""
        self._game, self._decks, self._hurried = game, decks, hurried
        self._seen: tuple[frozenset[tuple[str, str]], float] = frozenset(), 0
        self._felt: set[tuple[int, float]] = set()
        self._since_s = 0.0
        self.outlines: dict[str, Card] = {}
        """Of the last `pack`'s cards."""

    def steady(self, table: TableState) -> tuple[TableState, tuple[Fact, ...]] | None:
        """The sure cards, once they have lain unchanged for a moment with no hand over them."""
        facts = sure_facts(self._game, table)
        now = frozenset((fact.id, fact.design) for fact in facts)
        if now != self._seen[0] or not table.clear or table.busy or table.time_s < self._seen[1]:
            self._seen = now, table.time_s
        return (table, facts) if self._hurried or table.time_s - self._seen[1] >= _STEADY_S else None

    def pack(self, by_id: Mapping[int, Face], frame: Frame, table: TableState, facts: tuple[Fact, ...]) -> Pack:
        """The table as it is now. Only hands that land from now on are answers."""
        self.outlines = {str(card.id): card for card in table.layout.cards}
        self._since_s = frame.time_s
        faces = {str(number): face for number, face in by_id.items()}
        outlines, image, measures = self.outlines, frame.blanked(), table.measures

        def picture(key: str, colour: Colour | None) -> bytes:
            if key not in outlines:
                return self._taught(key)
            if measures:
                return measures[int(key)].picture(colour)
            return to_jpeg(faces[key].picture if key in faces else portrait(image, np.array(outlines[key].corners)), 95)

        stock = replace(self._box(), cards=_with_likeness(facts, faces), lying=True)
        return Pack(
            stock,
            picture,
            lambda first, second: where_they_differ(shipped_reader().matcher, faces[first], faces[second]),
        )

    def touched(self, hands: HandsState, now_s: float) -> list[str]:
        """The cards that a hand has newly rested on, in order. A hand across two cards is on neither."""
        quads, found = {card.id: np.array(card.corners) for card in self.outlines.values()}, []
        self._felt = {each for each in self._felt if each[1] > now_s - _CONTACT_S}
        for contact in sorted(hands.contacts_between(now_s - _CONTACT_S, now_s), key=lambda each: each.landed_s):
            early = contact.landed_s < self._since_s - _READING_S * (self._hurried and contact.is_slap)
            if (key := (contact.hand, contact.landed_s)) in self._felt or early or not contact.outward:
                continue
            if (contact.lifted_s or now_s) - contact.landed_s >= (0 if contact.is_slap else _DWELL_S):
                self._felt.add(key)
                best, second, *_ = sorted(
                    [*((v, k) for k, v in cards_under(contact, quads).items()), (0, -1), (0, -1)], reverse=True
                )
                found += [str(best[1])] if best[0] > _ON_IT and best[0] - second[0] > _PLAINLY else []
        return found

    def is_playing_card(self, fact: Fact) -> bool:
        """Not a back or a Brush, say."""
        vocabulary = rulebook(self._game).vocabulary
        return not vocabulary or fact.design not in vocabulary.others

    def _box(self) -> Stock:
        """What is known of the child's box: the deck that was taught, or else ours."""
        if not (rulebook(self._game).vocabulary):
            return Stock(())
        ours, taught = our_pack(self._game).stock, self._decks.of_game(self._game)
        if not taught:
            return ours
        vocabulary = self._decks.vocabulary(self._game)
        labels = {each.label for each in self._decks.pictures(self._game)}
        deck = sorted(labels) if vocabulary.is_whole(labels) else vocabulary.one_of_each
        spoken = {role: role.title() for role in ours.spoken}
        return Stock((), deck=tuple(deck), colours=self._decks.colours(self._game) or ours.colours, spoken=spoken)

    def _taught(self, label: str) -> bytes:
        found = next((each for each in self._decks.pictures(self._game) if each.label == label), None)
        return found.content if found else our_pack(self._game).picture(label, None)


def sure_facts(game: str, table: TableState) -> tuple[Fact, ...]:
    """Without any card that is unread, unnamed, doubtfully measured, or that may or may not have a twin."""
    observer, layout = rulebook(game).observer, table.layout
    cards = [card for card in layout.cards if card.unsure is None]
    if Need.COLOURS in observer.needs:
        measured = [(card, table.measures[card.id]) for card in cards if card.id in table.measures]
        sure = [(card, measure) for card, measure in measured if not (measure.doubt or measure.arrow)]
        return tuple(Fact(str(c.id), f"{UNNAMED}{c.id}", shares=measure.shares, at=c.middle) for c, measure in sure)
    if Need.NAMES in observer.needs:
        return tuple(Fact(str(c.id), c.label, at=c.middle, laid=c.id in table.laid_from) for c in cards if c.label)
    group_of = {card: group for group in layout.groups for card in group}
    doubted = {each for pair in layout.maybe for card in pair for each in group_of.get(card, (card,))}
    names = Counter(table.designs.values())
    doubted |= {card for card, name in table.designs.items() if names[name] != len(group_of.get(card, (card,)))}
    return tuple(
        Fact(str(card.id), f"{UNNAMED}{table.designs.get(card.id, card.id)}", at=card.middle)
        for card in cards
        if card.id not in doubted
    )


def _with_likeness(facts: tuple[Fact, ...], faces: Mapping[str, Face]) -> tuple[Fact, ...]:
    def like(fact: Fact) -> dict[str, float]:
        others = (each for each in facts if each.design != fact.design and each.id in faces)
        return {
            each.design: max(float((faces[each.id].sketches @ faces[fact.id].sketches[0]).max()), 0) for each in others
        }

    return tuple(replace(fact, like=like(fact)) if fact.id in faces else fact for fact in facts)


def why_unsure(table: TableState) -> str:
    """Of the cards that were left out, or nothing."""
    doubts = [card.unsure for card in table.layout.cards] + [each.doubt for each in table.measures.values()]
    commonest = Counter(filter(None, doubts)).most_common(1)
    return f"A card {MEASURING_ADVICE[commonest[0][0]]}." if commonest else ""
