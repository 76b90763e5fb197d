"""When the cards are looked at, by the frames' own times. A live table and a recording share it."""

import math

from vision.hands.tracker import HandFrame

STILL_EVERY_S = 0.2
"""Between two looks at a still table, and two reports of an unchanged one. Longer sees a slight change later."""
_STIRRED_EVERY_S = 0.03  # longer spares the processor, and flags a new card later
_SETTLING_S = 0.3  # after the last movement


class ReadingSchedule:
    """A schedule that is quick while anything moves. A look costs little unless a change has come to rest."""

    def __init__(self) -> None:
        self._stirred_s = -math.inf
        self._read_s = -math.inf

    def is_due(self, hand_frame: HandFrame) -> bool:
        """Return whether to read the cards of this frame. It must be asked of each, in order."""
        time_s = hand_frame.time_s
        if hand_frame.stirring:
            self._stirred_s = time_s
        every_s = _STIRRED_EVERY_S if time_s - self._stirred_s < _SETTLING_S else STILL_EVERY_S
        if is_due := time_s - self._read_s > every_s - 1e-3:
            self._read_s = time_s
        return is_due
