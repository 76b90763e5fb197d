"""What one source has shown lately, and what the players should know of it: that it has moved, or could not see."""

from collections import deque
from dataclasses import replace

from referee.core.messages import Message, sentences
from referee.observation.gaps import Gap
from referee.observation.hands import HandsState
from referee.observation.layout import Layout
from referee.observation.observation import Observation
from referee.observation.table import TableState
from tabletop.engine.events import Match
from vision.sources import Kind

_SHOWN_S = 20.0  # of a notice: less is missed by players who look at their cards
_KEPT_GAPS = 32  # more lets an observer look further back
_MOST_TURN_DEG = 20  # beyond this somebody has moved the camera on purpose, and perhaps the players too


class CameraView:
    """The latest cards, hands, gaps and moves of one source, whose observations begin with that `generation`."""

    def __init__(self, kind: Kind | None, generation: int, *, outlined: bool) -> None:
        self.kind = kind
        self.generation = generation
        self.table: TableState | None = None
        self.hands = HandsState(0)
        self.gaps: deque[Gap] = deque(maxlen=_KEPT_GAPS)
        self._outlined = outlined
        self._moved: tuple[Message, float] | None = None
        self._most_copies: dict[str, int] = {}

    @property
    def layout(self) -> Layout:
        return self.table.layout if self.table else Layout(0, 0)

    def with_gaps(self, table: TableState) -> TableState:
        return replace(table, gaps=tuple(gap for gap in self.gaps if gap.end_s <= table.time_s))

    def update(self, observation: Observation) -> bool:
        """Take in an observation. Return whether the picture has turned, so that the seats are lost."""
        motion = observation.motion
        turned = bool(motion and abs(motion.turn_deg) > _MOST_TURN_DEG)
        self.hands = observation.hands or self.hands
        if observation.gap:
            self.gaps.append(observation.gap)
        if table := observation.table:
            # An outlined picture that turns on its side is blanked, and so needs nothing here.
            if self.table and not self._outlined and _is_wide(table) != _is_wide(self.table):
                turned = True
            self.table = self.with_gaps(table)
        if turned:
            self._moved = Message("The picture has turned, so I have read the table afresh."), observation.time_s
        elif motion and motion.is_knock:
            said = Message("The camera moved. I have found the table again, and play goes on.")
            self._moved = said, observation.time_s
        return turned

    def new_matches(self, table: TableState) -> list[Match]:
        """Return the groups that have more copies than their design has had so far."""
        matches = []
        for group in table.layout.groups:
            if len(group) > self._most_copies.get(design := table.designs[group[0]], 0):
                self._most_copies[design] = len(group)
                matches.append(Match(table.time_s, group))
        return matches

    @property
    def notice(self) -> Message | None:
        hands = self.hands
        if hands.blind_since_s is not None and Gap(hands.blind_since_s, hands.time_s).may_hide_a_turn:
            return Message("I cannot see the table. Is the light off, or the lens covered?")
        since_s = hands.time_s - _SHOWN_S
        if self._moved and self._moved[1] > since_s:
            return sentences(
                self._moved[0], Message("Check the table's outline in Set-up.") if self._outlined else None
            )
        if any(gap.may_hide_a_turn and gap.end_s > max(since_s, 0) for gap in self.gaps):
            return Message("I could not see for a while, and have read the table afresh.")
        return None


def _is_wide(table: TableState) -> bool:
    return table.layout.width > table.layout.height
