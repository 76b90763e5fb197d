"""Reads which cards the hands of a slap hold, and which of those are twins."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product

from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.observation.table import SlapEvent, TableState
from vision.core import quads
from vision.hands.edge_fingers import detect_fingers
from vision.hands.landings import Landing
from vision.hands.spokes import spokes
from vision.matching.faces import Face
from vision.matching.matcher import DIFFERENT
from vision.reader import DetectedCard, TableReader
from vision.tracking.designs import DesignRegistry
from vision.tracking.evidence import Evidence
from vision.tracking.lookback import LookbackReader

_TWINS = 0.5  # log odds. Two faces that were both slapped need less proof than any two on the table.
_COVERING_S = 0.09  # a hand hides its card about so long before it lands
_PLAIN_PX = 40  # nobody is told of a mistake on a narrower face
_MOST_HIDDEN = 0.55  # of a face in an earlier frame; higher reads sleeves
_SAME_PLACE = 0.5  # overlap of two outlines
_UNMOVED = 0.5  # card widths; higher takes a card that was carried a short way for one that stayed
_SNATCHED = 0.4  # of `Contact.cover`; lower brings back a card that another hand took
_NOT_TWINS = DIFFERENT - 2  # log odds; higher calls more doubtful claims mistakes
_LEAVING_S = 0.25  # a hand that laid a card has left so soon after the slap on it
_BESIDE = 1.7  # hand widths between the two; more excuses more mistakes
_LAID_S = (0.05, 0.7)  # before the slap


@dataclass(frozen=True, eq=False)
class TrackedCards:
    """The table as it was last read."""

    table: TableState
    sightings: Mapping[int, DetectedCard] = field(default_factory=dict)

    @property
    def shown(self) -> dict[int, DetectedCard]:
        return {card.id: self.sightings[card.id] for card in self.table.layout.cards if card.id in self.sightings}

    @property
    def faces(self) -> dict[int, Face]:
        return {card: seen.reading.face for card, seen in self.sightings.items()}

    def with_card_of(self, earlier: "TrackedCards", card: Card) -> "TrackedCards":
        """Return them with an earlier card back in its place, instead of whatever shows there now."""
        quad = earlier.sightings[card.id].quad
        gone = {card.id, *(n for n, seen in self.sightings.items() if quads.overlap(seen.quad, quad) > _SAME_PLACE)}
        cards = (*(each for each in self.table.cards if each.id not in gone), card)
        designs = {n: name for n, name in self.table.designs.items() if n not in gone}
        designs |= {n: name for n, name in earlier.table.designs.items() if n == card.id}
        table = replace(self.table, layout=replace(self.table.layout, cards=cards), designs=designs)
        return TrackedCards(table, {**self.sightings, card.id: earlier.sightings[card.id]})


@dataclass(frozen=True)
class SlapReader:
    """A reader of the cards under hands that have landed together."""

    reader: TableReader
    designs: DesignRegistry
    evidence: Evidence

    def read(self, landing: Landing, readings: Sequence[TrackedCards]) -> SlapEvent | None:
        """Return the slap, unless only one hand is down. `readings` are the table's latest, oldest first."""
        cards = as_slapped(readings, landing.contacts)
        fingers = self._fingers(landing, cards)
        if not (fingers or landing.at_once):
            return None
        table, contacts = self._read_under([*landing.contacts, *fingers], cards, landing.hand_frame.time_s)
        twins = {card for pair in table.layout.groups for card in pair}
        arms = {
            card.id: spokes(landing.hand_frame, card.middle, max(contacts, key=lambda each: each.cover(card)).width_px)
            for card in table.cards
            if card.id in twins
        }
        return SlapEvent(table, contacts, landing.frame_s, landing.is_unfinished, arms)

    def _fingers(self, landing: Landing, cards: TrackedCards) -> list[Contact]:
        """Return the hands at the picture's edge, on the twin of a slapped card."""
        found: dict[int, Contact] = {}
        shown = cards.shown
        hand_frames = self.evidence.hands_between(-math.inf, landing.hand_frame.time_s)
        held = sorted(holding(landing.contacts, shown), key=lambda contact: contact.landed_s)
        for slap in (contact for contact in held if contact.is_slap and contact.lifted_s is None):
            for card, other in product(slap.cards, shown.keys() - slap.cards.keys() - found.keys()):
                twin = shown[other]
                if self._odds(shown[card], twin) > _TWINS and (
                    fingers := detect_fingers(other, twin.quad, slap, self.evidence.frames, hand_frames)
                ):
                    found[other] = fingers
        return [
            fingers
            for card, fingers in found.items()
            if not any(card in each.cards and abs(each.landed_s - fingers.landed_s) < _COVERING_S for each in held)
        ]

    def _read_under(
        self, contacts: list[Contact], cards: TrackedCards, time_s: float
    ) -> tuple[TableState, tuple[Contact, ...]]:
        """Return the cards, and the hands with theirs. Where no twins are known, the frames before are read."""
        sightings = cards.shown
        lookback = LookbackReader(self.reader, self.evidence, [seen.quad for seen in sightings.values()])
        twins, maybe = self._twins(contacts, sightings, cards.table.designs)
        if not twins and any(contact.is_slap for contact in contacts):
            for contact in _first_at_each_place(contacts):
                self._merge_sightings(sightings, lookback.cards_at(contact))
                contacts[contacts.index(contact)] = replace(contact, blind=lookback.was_hidden(contact))
            contacts = [replace(t, blind=t.blind or any(_just_before(o, t) for o in contacts)) for t in contacts]
            twins, maybe = self._twins(contacts, sightings, cards.table.designs)
        faces = {card: seen.reading.face for card, seen in sightings.items()}
        designs = {card: name for card, name in cards.table.designs.items() if card in sightings}
        for pair in twins:
            name = designs.get(pair[0]) or designs.get(pair[1])
            designs |= dict.fromkeys(pair, name) if name else self.designs.name({c: faces[c] for c in pair}, [pair])
        shown = tuple(Card(n, tuple(map(tuple, s.quad.tolist())), unsure=s.reading.doubt) for n, s in sightings.items())
        layout = replace(cards.table.layout, cards=shown, groups=tuple(twins), maybe=tuple(maybe))
        table = TableState(time_s, layout, designs, False)
        self.evidence.slapped_faces.append((table.time_s, faces))
        return table, holding(contacts, sightings)

    def _merge_sightings(self, sightings: dict[int, DetectedCard], fresh: Sequence[DetectedCard]) -> None:
        """Add cards that were read from earlier frames. Those that the tracker has not met get ids below zero."""
        for seen in fresh:
            if seen.reading.face.hidden_share > _MOST_HIDDEN:
                continue
            old = next((n for n, each in sightings.items() if quads.overlap(each.quad, seen.quad) > _SAME_PLACE), None)
            if old is not None:
                if sightings[old].reading.comparable and self._odds(sightings[old], seen) > DIFFERENT:
                    continue
                del sightings[old]
            sightings[min([0, *sightings]) - 1] = seen

    def _odds(self, one: DetectedCard, other: DetectedCard) -> float:
        return self.designs.odds(one.reading.face, other.reading.face)

    def _twins(
        self, contacts: Sequence[Contact], sightings: Mapping[int, DetectedCard], designs: Mapping[int, str]
    ) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """Return the pairs held by two hands that are twins, and those that may be."""
        hands = combinations(holding(contacts, sightings), 2)
        held = {(min(pair), max(pair)) for a, b in hands for pair in product(a.cards, b.cards)}
        odds = {
            (one, other): self._odds(sightings[one], sightings[other]) for one, other in sorted(held) if one != other
        }
        plain = {n for n, s in sightings.items() if s.reading.comparable and quads.width(s.quad) > _PLAIN_PX}
        named = {pair for pair in odds if pair[0] in designs and designs[pair[0]] == designs.get(pair[1])}
        twins = [pair for pair in odds if odds[pair] > (_NOT_TWINS if pair in named else _TWINS)]
        return twins, [p for p in odds if p not in twins and (odds[p] > _NOT_TWINS or not plain.issuperset(p))]


def as_slapped(readings: Sequence[TrackedCards], contacts: Sequence[Contact]) -> TrackedCards:
    """Return the last reading, with the cards that a quick hand has already snatched, or covered with its winnings."""
    cards = readings[-1]
    for contact in (each for each in contacts if _is_last_to_leave(each, contacts)):
        earlier = next((each for each in reversed(readings) if each.table.time_s < contact.landed_s), None)
        if earlier and (card := _snatched(contact, earlier.table, cards.table)):
            cards = cards.with_card_of(earlier, card)
    return cards


def _is_last_to_leave(contact: Contact, contacts: Sequence[Contact]) -> bool:
    """Return whether a hand slapped and has left, with no later slap still lying in its place."""
    lying = (other for other in contacts if other.is_slap and other.lifted_s is None)
    return contact.is_slap and bool(contact.lifted_s) and not any(_just_before(contact, other) for other in lying)


def _snatched(contact: Contact, then: TableState, now: TableState) -> Card | None:
    """Return the card that a hand landed on, if that no longer lies there."""
    card = max(then.cards, key=contact.cover, default=None)
    if card is None or contact.cover(card) <= _SNATCHED:
        return None
    return None if any(each.id == card.id and card.is_within(_UNMOVED, each) for each in now.cards) else card


def _just_before(other: Contact, contact: Contact) -> bool:
    """Whether the other hand may have laid a card where this one then landed."""
    left = other.lifted_s is not None and other.lifted_s < contact.landed_s + _LEAVING_S
    near = math.dist(other.at, contact.at) < _BESIDE * contact.width_px
    return left and near and _LAID_S[0] < contact.landed_s - other.landed_s < _LAID_S[1]


def _first_at_each_place(contacts: Sequence[Contact]) -> list[Contact]:
    firsts: list[Contact] = []
    for contact in sorted(contacts, key=lambda contact: (contact.lifted_s is not None, contact.landed_s)):
        if all(math.dist(contact.at, other.at) > contact.width_px for other in firsts):
            firsts.append(contact)
    return firsts


def holding(contacts: Sequence[Contact], sightings: Mapping[int, DetectedCard]) -> tuple[Contact, ...]:
    """Return the contacts, each with the cards under it."""
    cards = [Card(number, quads.as_points(seen.quad)) for number, seen in sightings.items()]
    return tuple(contact.holding(cards) for contact in contacts)
