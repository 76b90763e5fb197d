"""All that is seen of one moving source: its tape, its hands, its cards, and which hands rest on which."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product

import numpy as np

from referee.hands import Huddle, Sight, Touch
from referee.layout import Card, Layout
from vision import quads
from vision.arms.follower import Follower, Glance
from vision.arms.hands import HandFinder
from vision.arms.rest import IN_PLAIN_VIEW, Rest
from vision.arms.trail import Trail
from vision.designs import Designs
from vision.faces import Face
from vision.frame import Frame
from vision.fringe import fingers_on
from vision.hindsight import Hindsight
from vision.matcher import DIFFERENT
from vision.reader import Reader, Sighting
from vision.tape import Tape
from vision.tracker import Tracker

_GLANCES, _EARLIER = 480, 120
_SETTLED_S, _LONGEST_WAIT_S = 0.25, 0.5  # after the last landing, and while another hand is still on its way
_COMING = 8.0  # hand widths a second
_TOGETHER_S = 2.5  # hands that land further apart are not one scramble
_PLAINLY_OVER = 0.25  # see `Rest.covers`
_TWINS = 0.5  # log odds. Two faces that were both slapped need less proof than any two on the table.
_COVERING_S = 0.09  # a hand hides its card about so long before it lands
_PLAIN_PX = 40  # nobody is told of a mistake on a narrower face
_MOST_HIDDEN = 0.55
_SAME_PLACE = 0.5


@dataclass(frozen=True, eq=False)
class Cards:
    """The table as it was last read."""

    sight: Sight
    sightings: Mapping[int, Sighting] = field(default_factory=dict)

    @property
    def shown(self) -> dict[int, Sighting]:
        return {card.id: self.sightings[card.id] for card in self.sight.layout.cards}

    @property
    def faces(self) -> dict[int, Face]:
        return {card: seen.reading.face for card, seen in self.sightings.items()}


class Lookout:
    """`tape.record`, `follow` and `read` may each have a thread of their own, and go at their own pace."""

    def __init__(self, reader: Reader, hand_finder: HandFinder) -> None:
        self._reader, self._hand_finder = reader, hand_finder
        self._tracker, self._designs = Tracker(reader), Designs(reader.matcher)
        self._follower: Follower | None = None
        self._offered: set[Rest] = set()
        self._earlier: deque[Touch] = deque(maxlen=_EARLIER)
        self.tape = Tape()
        self.glances: deque[Glance] = deque(maxlen=_GLANCES)
        self.cards: Cards | None = None

    def follow(self, frame: Frame) -> Glance:
        if self._follower is None or self._follower.shape != frame.image.shape:
            self._follower = Follower(self._hand_finder, frame)
        cards = self.cards.sight.layout.cards if self.cards else ()
        self.glances.append(self._follower.follow(frame, [card.middle for card in cards]))
        return self.glances[-1]

    def read(self, frame: Frame, earlier: Frame | None = None, glance: Glance | None = None) -> Cards:
        """With the `glance` of the same frame, what arms hide is left as it was."""
        layout = self._tracker.update(frame, earlier, glance)
        return self._keep(layout, frame, clear=not (glance and glance.hands))

    def read_last(self, frame: Frame) -> Cards:
        return self._keep(self._tracker.settle(frame), frame, clear=True)

    def _keep(self, layout: Layout, frame: Frame, *, clear: bool) -> Cards:
        sightings = self._tracker.sightings
        faces = {card.id: sightings[card.id].reading.face for card in layout.cards if card.unsure is None}
        self.cards = Cards(Sight(frame.time_s, layout, self._designs.name(faces, layout.groups), clear), sightings)
        return self.cards

    @property
    def frame_s(self) -> float:
        return self._follower.frame_s if self._follower else 0

    def touches(self, start_s: float, end_s: float) -> list[Touch]:
        return [self._touch(rest, trail) for rest, trail in self._rests.items() if start_s <= rest.landed_s <= end_s]

    @property
    def _rests(self) -> dict[Rest, Trail]:
        return self._follower.rests if self._follower else {}

    def huddle(self, *, last: bool = False) -> tuple[Huddle, Mapping[int, Face]] | None:
        """Hands that have just settled together, if there are any, and the faces of its cards. Ask after `follow`."""
        if self._follower is None or (cards := self.cards) is None:
            return None
        rests, glance = self._follower.rests, self.glances[-1]
        if not (fresh := [rest for rest in rests if rest not in self._offered]):
            return None
        first_s, latest_s = min(rest.landed_s for rest in fresh), max(rest.landed_s for rest in fresh)
        coming = any(hand.speed > _COMING and hand.outward for hand in glance.hands)
        waited = glance.time_s - latest_s > (_LONGEST_WAIT_S if coming else _SETTLED_S)
        if not (waited or last or glance.time_s - first_s > 2 * _LONGEST_WAIT_S):
            return None
        self._offered = set(rests)
        together = [r for r in rests if r.landed_s > first_s - _TOGETHER_S and (r.ended_s or np.inf) > first_s]
        touches = [self._touch(rest, rests[rest]) for rest in together]
        fingers = self._fingers(touches, cards)
        met = fingers or any(_overlap(one, other) for one, other in combinations(together, 2))
        huddle = self._huddle([*touches, *fingers], cards) if met else None
        self._earlier += (self._touch(rest, rests[rest]) for rest in fresh)
        return huddle

    def _fingers(self, touches: Sequence[Touch], cards: Cards) -> list[Touch]:
        """Those at the picture's edge, on the twin of a slapped card."""
        found: dict[int, Touch] = {}
        held = sorted(_holding(touches, cards.shown), key=lambda touch: touch.landed_s)
        for slap in (touch for touch in held if touch.speed > _COMING and touch.outward and touch.lifted_s is None):
            for card, other in product(slap.cards, cards.shown.keys() - slap.cards.keys() - found.keys()):
                seen, twin = cards.shown[card], cards.shown[other]
                if self._reader.matcher.odds(seen.reading.face, twin.reading.face) > _TWINS and (
                    fingers := fingers_on(other, twin.quad, slap, self.tape, self.glances)
                ):
                    found[other] = fingers
        return [
            fingers
            for card, fingers in found.items()
            if not any(card in each.cards and abs(each.landed_s - fingers.landed_s) < _COVERING_S for each in held)
        ]

    def past_huddle(self, start_s: float, end_s: float) -> Huddle:
        """All that landed in a span, on the cards as they lie now."""
        cards = self.cards or Cards(Sight(end_s, Layout(0, 0)))
        return Huddle(cards.sight, _holding(self.touches(start_s, end_s), cards.shown), self.frame_s)

    def _huddle(self, touches: list[Touch], cards: Cards) -> tuple[Huddle, Mapping[int, Face]]:
        sightings = cards.shown
        hindsight = Hindsight(self._reader, self.tape, self.glances, [seen.quad for seen in sightings.values()])
        twins, maybe = self._twins(_holding(touches, sightings), sightings, cards.sight.designs)
        if not twins and sum(touch.speed > _COMING and touch.outward for touch in touches):
            for touch in _first_at_each_place(touches):
                spot = np.array(touch.at), touch.width_px, touch.landed_s
                self._update(sightings, hindsight.cards_at(*spot))
                touches[touches.index(touch)] = replace(touch, blind=hindsight.was_hidden(*spot))
            touches = [replace(t, blind=t.blind or any(_just_before(o, t) for o in touches)) for t in touches]
            twins, maybe = self._twins(_holding(touches, sightings), sightings, cards.sight.designs)
        faces = {card: seen.reading.face for card, seen in sightings.items()}
        designs = {card: name for card, name in cards.sight.designs.items() if card in sightings}
        for pair in twins:
            name = designs.get(pair[0]) or designs.get(pair[1])
            designs |= dict.fromkeys(pair, name) if name else self._designs.name({c: faces[c] for c in pair}, [pair])
        shown = tuple(Card(n, tuple(map(tuple, s.quad.tolist())), unsure=s.reading.doubt) for n, s in sightings.items())
        layout = replace(cards.sight.layout, cards=shown, groups=tuple(twins), maybe=tuple(maybe))
        sight = Sight(self.glances[-1].time_s, layout, designs, False)
        return Huddle(sight, _holding(touches, sightings), self.frame_s, tuple(self._earlier)), faces

    def _update(self, sightings: dict[int, Sighting], fresh: Sequence[Sighting]) -> None:
        """Cards that the tracker has not met get ids below zero."""
        for seen in fresh:
            if seen.reading.face.hidden_share > _MOST_HIDDEN:
                continue
            old = next((n for n, each in sightings.items() if quads.overlap(each.quad, seen.quad) > _SAME_PLACE), None)
            if old is not None:
                known = sightings[old].reading
                if known.comparable and self._reader.matcher.odds(known.face, seen.reading.face) > DIFFERENT:
                    continue
                del sightings[old]
            sightings[min([0, *sightings]) - 1] = seen

    def _twins(
        self, touches: Sequence[Touch], sightings: Mapping[int, Sighting], designs: Mapping[int, str]
    ) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """Of the pairs that two hands hold, those that are twins and those that may be."""
        held = {(min(pair), max(pair)) for a, b in combinations(touches, 2) for pair in product(a.cards, b.cards)}
        odds = {
            (one, other): self._reader.matcher.odds(sightings[one].reading.face, sightings[other].reading.face)
            for one, other in sorted(held)
            if one != other
        }
        plain = {n for n, s in sightings.items() if s.reading.comparable and quads.width(s.quad) > _PLAIN_PX}
        named = {pair for pair in odds if pair[0] in designs and designs[pair[0]] == designs.get(pair[1])}
        twins = [pair for pair in odds if odds[pair] > (DIFFERENT - 2 if pair in named else _TWINS)]
        return twins, [p for p in odds if p not in twins and (odds[p] > DIFFERENT - 2 or not plain.issuperset(p))]

    def _touch(self, rest: Rest, trail: Trail) -> Touch:
        assert self._follower
        shrink = self._follower.shrink
        x, y = quads.rescaled(rest.at, shrink).tolist()
        return Touch(
            *(trail.number, (x, y), rest.hand.width * shrink, trail.clock),
            *(rest.landed_s, rest.error_s, rest.speed, rest.outward),
            axis=(rest.hand.axis[0], rest.hand.axis[1]),
            look=trail.look,
            lifted_s=rest.lifted_s,
            hidden=rest.hand.bare < IN_PLAIN_VIEW,
            under=frozenset(hand for hand, covers in rest.covers.copy().items() if np.mean(covers) > _PLAINLY_OVER),
        )


def _overlap(one: Rest, other: Rest) -> bool:
    return min(one.ended_s or np.inf, other.ended_s or np.inf) > max(one.landed_s, other.landed_s)


def _just_before(other: Touch, touch: Touch) -> bool:
    """Whether the other hand may have laid a card where this one then landed."""
    left = other.lifted_s is not None and other.lifted_s < touch.landed_s + 0.25
    near = math.dist(other.at, touch.at) < 1.7 * touch.width_px
    return left and near and 0.05 < touch.landed_s - other.landed_s < 0.7


def _first_at_each_place(touches: Sequence[Touch]) -> list[Touch]:
    firsts: list[Touch] = []
    for touch in sorted(touches, key=lambda touch: (touch.lifted_s is not None, touch.landed_s)):
        if all(math.dist(touch.at, other.at) > touch.width_px for other in firsts):
            firsts.append(touch)
    return firsts


def _holding(touches: Sequence[Touch], sightings: Mapping[int, Sighting]) -> tuple[Touch, ...]:
    return tuple(replace(touch, cards=_covered(touch, sightings)) for touch in touches)


def _covered(touch: Touch, sightings: Mapping[int, Sighting]) -> dict[int, float]:
    """A hand is about twice as long as it is wide."""
    covered, axis = {}, touch.axis
    for card, seen in sightings.items():
        offset, half_px = seen.quad.mean(axis=0) - touch.at, quads.width(seen.quad) / 2
        along = offset @ axis / (1.15 * touch.width_px + half_px)
        across = offset @ (axis[1], -axis[0]) / (0.6 * touch.width_px + half_px)
        if (away := float(np.hypot(along, across))) < 1:
            covered[card] = 1 - away
    return covered
