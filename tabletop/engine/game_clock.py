"""The countdown of a timed game, which runs only while that game is on the table."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from referee.core.game import Countdown

_MILLISECOND = timedelta(milliseconds=1)


class GameTime(NamedTuple):
    """A time of day, and how long the game's countdown had run by then."""

    time: datetime
    play_ms: int


@dataclass(frozen=True)
class GameClock:
    """A game's clock from one change to the next. With no `countdown`, it stands still."""

    countdown: Countdown | None
    since: GameTime

    def at(self, now: datetime) -> GameTime:
        run_ms = max((now - self.since.time) // _MILLISECOND, 0) if self.countdown else 0
        return GameTime(now, self.since.play_ms + run_ms)

    def seconds_left(self, now: datetime) -> int | None:
        return max(self.countdown.seconds - self.at(now).play_ms // 1000, 0) if self.countdown else None

    def bell(self, now: datetime) -> GameTime | None:
        """Return when the countdown ran out, if it has."""
        if not self.countdown or self.at(now).play_ms < self.countdown.duration_ms:
            return None
        return self.at(self.since.time + max(self.countdown.duration_ms - self.since.play_ms, 0) * _MILLISECOND)
