"""All that is seen of one moving source: its tape, its hands, its cards, and which hands rest on which."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np

from referee.observation.hands import SLAP_SPEED, Huddle, Reach, Sight, Touch
from referee.observation.layout import Layout
from vision.core import quads
from vision.core.frame import Frame
from vision.core.frame_buffer import Tape
from vision.hands.contacts import IN_PLAIN_VIEW, Rest
from vision.hands.detector import HandFinder
from vision.hands.track import Trail
from vision.hands.tracker import Follower, Glance
from vision.matching.faces import Face
from vision.reader import Reader
from vision.recognition.namer import Namer
from vision.tracking.cards import Tracker
from vision.tracking.colour_cards import Studio
from vision.tracking.designs import Designs
from vision.tracking.named_cards import Roll
from vision.tracking.slaps import Cards, Huddles, holding
from vision.view.gaps import GapDetector

_GLANCES, _EARLIER = 480, 120
_SETTLED_S, _LONGEST_WAIT_S = 0.25, 0.5  # after the last landing, and while another hand is still on its way
_TOGETHER_S = 2.5  # hands that land further apart are not one scramble
_PLAINLY_OVER = 0.25  # see `Rest.covers`


class Lookout:
    """`tape.record`, `follow` and `read` may each have a thread of their own, and go at their own pace."""

    def __init__(self, reader: Reader, hand_finder: HandFinder) -> None:
        self._reader, self._hand_finder = reader, hand_finder
        self._tracker, self._designs = Tracker(reader), Designs(reader.matcher)
        self._studio, self._named, self.roll = Studio(reader.detector), Tracker(reader, grouping=False), Roll()
        self._follower: Follower | None = None
        self._offered: set[Rest] = set()
        self._earlier: deque[Touch] = deque(maxlen=_EARLIER)
        self.tape = Tape()
        self.gap_detector = GapDetector()
        self.blind = False
        """Whether the newest frame shows nothing of the table."""
        self.glances: deque[Glance] = deque(maxlen=_GLANCES)
        self.cards: Cards | None = None
        self._huddles = Huddles(reader, self._designs, self.tape, self.glances)

    def follow(self, frame: Frame) -> Glance:
        """A frame that shows nothing is passed over, as if it had been lost."""
        hands_fly = bool(self.glances) and any(hand.speed > SLAP_SPEED for hand in self.glances[-1].hands)
        self.blind = not self.gap_detector.update(frame, hands_fly=hands_fly)
        if self.blind:
            return replace(self.glances[-1], time_s=frame.time_s, hands=(), stirring=False, blind=True)
        if self._follower is None or self._follower.size != frame.size:
            self._follower = Follower(self._hand_finder, frame)
        cards = self.cards.sight.layout.cards if self.cards else ()
        self.glances.append(self._follower.follow(frame, [card.middle for card in cards]))
        return self.glances[-1]

    def read(self, frame: Frame, earlier: Frame | None = None, glance: Glance | None = None) -> Cards:
        """With the `glance` of the same frame, what arms hide is left as it was."""
        layout = self._tracker.update(frame, earlier, glance)
        return self._keep(layout, frame, clear=not (glance and glance.hands))

    def measure(self, frame: Frame, glance: Glance | None = None) -> Cards:
        """In place of `read`: the cards' colours, and no twins."""
        last_s = self.cards.sight.time_s if self.cards else -np.inf
        hands = (hand for each in tuple(self.glances) if last_s < each.time_s <= frame.time_s for hand in each.hands)
        sight = replace(self._studio.look(frame, glance), reaches=tuple(Reach(hand.at, hand.clock) for hand in hands))
        self.cards = Cards(self._with_gaps(sight))
        return self.cards

    def name(self, frame: Frame, earlier: Frame | None, glance: Glance | None, namer: Namer) -> Cards:
        """In place of `read`: the cards' names, and no twins."""
        tracker, glances = self._named, [each for each in tuple(self.glances) if each.time_s <= frame.time_s]
        layout = tracker.update(frame, earlier, glance)
        sight = self.roll.call(frame, layout, tracker.sightings, tracker.obscured, glances, namer)
        self.cards = Cards(self._with_gaps(sight))
        return self.cards

    def read_last(self, frame: Frame) -> Cards:
        return self._keep(self._tracker.settle(frame), frame, clear=True)

    def part(self, card_ids: Collection[int]) -> bool:
        """A player says that these are not all twins. The least alike leaves its group, for as long as it is seen."""
        cards, matcher = self.cards, self._reader.matcher
        groups = cards.sight.layout.groups if cards and len(set(card_ids)) > 1 else ()
        if not (cards and (group := next((each for each in groups if set(card_ids) <= set(each)), None))):
            return False
        faces = {card: cards.faces[card] for card in group}
        stranger = min(card_ids, key=lambda card: sum(matcher.odds(faces[card], faces[n]) for n in group if n != card))
        self._designs.disown(faces[stranger])
        for card in faces.keys() - {stranger}:
            matcher.part(faces[card], faces[stranger])
        self._tracker.pin(group)
        return True

    def _keep(self, layout: Layout, frame: Frame, *, clear: bool) -> Cards:
        sightings = self._tracker.sightings
        faces = {card.id: sightings[card.id].reading.face for card in layout.cards if card.unsure is None}
        sight = Sight(frame.time_s, layout, self._designs.name(faces, layout.groups), clear)
        self.cards = Cards(self._with_gaps(sight), sightings)
        return self.cards

    def _with_gaps(self, sight: Sight) -> Sight:
        return replace(sight, gaps=tuple(gap for gap in self.gap_detector.gaps if gap.end_s <= sight.time_s))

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
        coming = any(hand.speed > SLAP_SPEED and hand.outward for hand in glance.hands)
        waited = glance.time_s - latest_s > (_LONGEST_WAIT_S if coming else _SETTLED_S)
        if not (waited or last or glance.time_s - first_s > 2 * _LONGEST_WAIT_S):
            return None
        self._offered = set(rests)
        together = [r for r in rests if r.landed_s > first_s - _TOGETHER_S and (r.ended_s or np.inf) > first_s]
        touches = [self._touch(rest, rests[rest]) for rest in together]
        fingers = self._huddles.fingers(touches, cards)
        met = fingers or any(_overlap(one, other) for one, other in combinations(together, 2))
        earlier = tuple(self._earlier)
        self._earlier += (self._touch(rest, rests[rest]) for rest in fresh)
        if not met:
            return None
        huddle, faces = self._huddles.of([*touches, *fingers], cards, self.frame_s)
        return replace(huddle, sight=self._with_gaps(huddle.sight), earlier=earlier), faces

    def past_huddle(self, start_s: float, end_s: float) -> Huddle:
        """All that landed in a span, on the cards as they lie now."""
        cards = self.cards or Cards(Sight(end_s, Layout(0, 0)))
        return Huddle(cards.sight, holding(self.touches(start_s, end_s), cards.shown), self.frame_s)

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
