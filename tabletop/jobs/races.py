"""Finds the races in a film, with no game. `referee/slaps/observer.py` calls them, as it does at a live table."""

import secrets
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from referee.core.calls import Call, Race, Verdict
from referee.core.messages import Message
from referee.core.seats import Seat
from referee.observation.gaps import Gap
from referee.observation.observation import Observation
from referee.slaps import latecomers
from referee.slaps.observer import RaceObserver
from tabletop.evidence.replays.cutting import cut, span_of
from tabletop.evidence.replays.replay import Replay
from tabletop.jobs.review import observe
from tabletop.weights import namer_of, shipped_hand_detector, shipped_perception
from vision.core.frame import Frame
from vision.link import PerceptionLink, Task
from vision.sources import Recording
from vision.tracking.pace import LIFELIKE_SPEED, Pace, measure_pace

_DECIDED_S = latecomers.ONE_SCRAMBLE_S + 1  # after the first landing; shorter misses a hand that settles late
_MEASURING_SHARE = 1 / 3  # of the work on a film, for its progress
_UNTIMED = Message("The film seems to be in slow motion, so I cannot say by how much.")


@dataclass(frozen=True)
class FoundRace:
    """A race in a film. The call has the film's own times, and the replay runs about as fast as life."""

    call: Call
    replay: Replay
    timed: bool
    """False where the film may be slowed, so that the time between two landings is no true gap."""


class RaceFinder:
    """Finds the races of one film. With no `pace`, its frames are known to have the times of life."""

    def __init__(self, pace: Pace | None = None, seats: Sequence[Seat] = ()) -> None:
        self.observer = RaceObserver()
        self.length_s = 0.0
        """Of the film, so far."""
        self._pace = pace or Pace()
        self._is_guessed = pace is not None
        self._seats = seats
        self._link = PerceptionLink(lambda game: namer_of(()), Task(RaceObserver.needs))

    def find(self, frames: Iterable[Frame]) -> Iterator[FoundRace | Gap]:
        """Yield each race, and each stretch that could not be seen."""
        for found in self.calls(self.observe(frames)):
            if isinstance(found, Gap):
                yield Gap(self._pace.as_played(found.start_s), self._pace.as_played(found.end_s))
            else:
                yield from self._with_replay(found)

    def observe(self, frames: Iterable[Frame]) -> Iterator[Observation]:
        return observe(self._pace.at_life_speed(frames), shipped_perception(self._link))

    def calls(self, observations: Iterable[Observation]) -> Iterator[Call | Gap]:
        """Yield each call once its late hands have landed, and each gap, in the times of life."""
        gaps: list[Gap] = []
        pending: Call | None = None
        for observation in observations:
            if observation.hands:
                self.length_s = self._pace.as_played(observation.time_s)
            if pending and observation.time_s > pending.time_s + _DECIDED_S:
                yield pending
                pending = None
            if observation.gap:
                gaps.append(observation.gap)
                yield observation.gap
            if slap := observation.slap:
                slap = replace(slap, table=replace(slap.table, gaps=tuple(gaps)))
                call = self.observer.rule_on(slap, None, self._seats)
                if call and pending:
                    yield pending
                seats = self._seats or self.observer.racers
                pending = call or (pending and (latecomers.joined(pending, slap, seats) or pending))
        if pending:
            yield pending

    def is_timed(self, call: Call) -> bool:
        """Return whether the gap between its first hands is that of life."""
        firsts = [contact for race in call.races for contact in (race.hands[0][1], race.rival) if contact]
        played_s = [self._pace.as_played(contact.landed_s) for contact in firsts]
        lifelike = min(contact.speed for contact in firsts) > LIFELIKE_SPEED  # slowing may set in just as they land
        return not self._is_guessed or (lifelike and not self._pace.is_slowed(min(played_s), max(played_s)))

    def _with_replay(self, call: Call) -> Iterator[FoundRace]:
        evidence = self._link.evidence
        if not (frames := evidence.frames.between(*span_of(call))):
            return
        timed = self.is_timed(call)
        if not timed and call.verdict == Verdict.WON and any(race.rival for race in call.races):
            call = replace(call, reason=_UNTIMED)
        replay = cut(secrets.token_hex(6), call, frames, tuple(evidence.hand_frames), self._seats, {})
        played = replace(call, time_s=self._pace.as_played(call.time_s), races=tuple(map(self._as_played, call.races)))
        yield FoundRace(played, replay if timed else _without_gaps(replay), timed)

    def _as_played(self, race: Race) -> Race:
        hands = []
        for name, contact in race.hands:
            landed_s = self._pace.as_played(contact.landed_s)
            error_s = self._pace.as_played(contact.landed_s + contact.error_s) - landed_s
            hands.append((name, replace(contact, landed_s=landed_s, error_s=error_s)))
        return replace(race, hands=tuple(hands))


def _without_gaps(replay: Replay) -> Replay:
    spots = tuple(structs.replace(spot, gap_ms=None, gap_error_ms=None) for spot in replay.info.spots)
    return replace(replay, info=structs.replace(replay.info, spots=spots))


class RaceFilm:
    """A film's file, which is read twice if it does not say how fast it plays. Raises `SourceError`.

    `on_progress` is given the count of frames that are done, and that of all or else 0.
    """

    def __init__(
        self, path: Path, on_progress: Callable[[int, int], None], slowed: float | None = None, name: str = ""
    ) -> None:
        self.recording = Recording(path, slowed, name=name)
        self.path = path
        self._name = name
        self._on_progress = on_progress

    def measure_pace(self) -> Pace | None:
        """Return what a `RaceFinder` needs to know of it."""
        if self.recording.is_timed:
            return None
        with closing(Recording(self.path, name=self._name)) as again:
            return measure_pace(self._reported(again, 0, _MEASURING_SHARE), shipped_hand_detector())

    def frames(self) -> Generator[Frame, None, None]:
        return self._reported(self.recording, 0 if self.recording.is_timed else _MEASURING_SHARE, 1)

    def close(self) -> None:
        self.recording.close()

    def _reported(self, recording: Recording, start: float, end: float) -> Generator[Frame, None, None]:
        """Yield its frames as that share of the work."""
        for frame in recording:
            self._on_progress(round(start * recording.length + (end - start) * recording.position), recording.length)
            yield frame
