"""What the players should know of the camera's view: that it has moved, or could not see."""

from collections import deque
from dataclasses import replace

from referee.observation.gaps import Gap
from referee.observation.hands import HandsState
from referee.observation.observation import Observation
from referee.observation.table import TableState

_SHOWN_S = 20.0
_KEPT_GAPS = 32
_MOST_TURN_DEG = 20  # beyond this somebody has moved the camera on purpose, and perhaps the players too


class ViewLog:
    """The latest gaps and moves of one source."""

    def __init__(self, *, outlined: bool = False) -> None:
        self.gaps: deque[Gap] = deque(maxlen=_KEPT_GAPS)
        self._outlined = outlined
        self._wide: bool | None = None
        self._moved: tuple[str, float] | None = None

    def with_gaps(self, table: TableState) -> TableState:
        return replace(table, gaps=tuple(gap for gap in self.gaps if gap.end_s <= table.time_s))

    def update(self, observation: Observation) -> bool:
        """Return whether the picture has turned, so that the seats are lost.

        An outlined picture that turns on its side is blanked, and so needs nothing here.
        """
        motion = observation.motion
        was_wide = self._wide
        if observation.table:
            self._wide = observation.table.layout.width > observation.table.layout.height
        on_its_side = was_wide not in (None, self._wide) and not self._outlined
        turned = on_its_side or bool(motion and abs(motion.turn_deg) > _MOST_TURN_DEG)
        if turned:
            self._moved = "The picture has turned, so I have read the table afresh.", observation.time_s
        elif motion:
            self._moved = "The camera moved. I have found the table again, and play goes on.", observation.time_s
        return turned

    def notice(self, hands: HandsState) -> str | None:
        if hands.blind_since_s is not None and Gap(hands.blind_since_s, hands.time_s).may_hide_a_turn:
            return "I cannot see the table. Is the light off, or the lens covered?"
        since_s = hands.time_s - _SHOWN_S
        if self._moved and self._moved[1] > since_s:
            return f"{self._moved[0]} Check the table's outline in Set-up." if self._outlined else self._moved[0]
        if any(gap.may_hide_a_turn and gap.end_s > max(since_s, 0) for gap in self.gaps):
            return "I could not see for a while, and have read the table afresh."
        return None
