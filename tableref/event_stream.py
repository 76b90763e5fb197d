"""Turns what an engine tells of into the public events."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy

from referee.core.calls import Call, Confirmation
from referee.core.seats import Seat
from referee.observation.gaps import Gap, joined
from referee.observation.hands import Contact
from tableref.events import (
    RACE,
    ClaimEvent,
    ClaimHand,
    CorrectionEvent,
    Event,
    GapEvent,
    MatchEvent,
    MoveEvent,
    ResultEvent,
    Span,
    UnreadEvent,
)
from tabletop.engine.engine import Engine
from tabletop.engine.events import EngineEvent, Match
from tabletop.storage.entries import move_as_data
from tabletop.storage.position import Played
from vision.sources import Recording


class EventStream:
    """The events of one engine on one source. It notes what could not be refereed, for the result."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._length_s = 0.0
        self._gaps: list[Gap] = []
        self._unnamed: set[int] = set()

    def follow(self, steps: Iterable[tuple[float, list[EngineEvent]]]) -> Iterator[Event]:
        """Yield the events of a job, each of whose steps is a time and what had become known by then."""
        for time_s, events in steps:
            snapshot = self._engine.snapshot
            self._length_s = time_s
            self._gaps += [event for event in events if isinstance(event, Gap)]
            self._unnamed.update(snapshot.unnamed)
            self._unnamed -= {card.id for card in snapshot.layout.cards if card.label}
            yield from (_public(event, time_s, snapshot.racers) for event in events)

    def unread(self, recording: Recording) -> UnreadEvent:
        """Return what a damaged recording has lost. The result leaves that out too."""
        self._gaps += recording.unread
        return unread_event(recording)

    def result(self) -> ResultEvent:
        snapshot = self._engine.snapshot
        if snapshot.mode == "slaps":
            return tally_event(self._length_s, snapshot.tally, snapshot.racers, self._gaps)
        game = snapshot.scoresheet or {"scores": {}, "scored_in": None, "outcome": None}
        return ResultEvent(
            t=_rounded(self._length_s),
            scores=dict(game["scores"]),
            scored_in=game["scored_in"],
            winners=game["outcome"].winners if game["outcome"] else (),
            unseen=_spans(self._gaps),
            unnamed=len(self._unnamed),
            unanswered=tuple(str(each.headline) for each in snapshot.waiting if not each.is_call),
        )


def _public(event: EngineEvent, known_s: float, racers: Sequence[Seat]) -> Event:
    if isinstance(event, Match):
        return MatchEvent(_rounded(event.time_s), len(event.cards), event.cards)
    if isinstance(event, Call):
        return claim_event(event, racers)
    if isinstance(event, Played):
        reason = f"{event.ruling.event} {event.ruling.reason}"
        return MoveEvent(_rounded(known_s), reason, event.move["kind"], deepcopy(event.move))  # the game keeps its own
    if isinstance(event, Gap):
        return gap_event(event)
    choice = event.choice if isinstance(event, Confirmation) else event.choices[0]
    move = move_as_data(choice.move) if choice.move else None
    return CorrectionEvent(_rounded(known_s), str(event.text), str(choice.label), move)


def gap_event(gap: Gap) -> GapEvent:
    reason = f"I could not see for {gap.length_s:.1f} s, and rule on nothing that happened then."
    return GapEvent(_rounded(gap.start_s), reason, _rounded(gap.end_s))


def unread_event(recording: Recording) -> UnreadEvent:
    lost = _spans(recording.unread)
    total = max(recording.length, recording.position)
    reason = f"Only {total - recording.unread_frames} of its {total} frames could be read."
    return UnreadEvent(lost[0][0], reason, recording.unread_frames, total, lost)


def claim_event(call: Call, racers: Sequence[Seat]) -> ClaimEvent:
    """Return a call as an event. The `racers`, who were given no names, go by their clock positions."""

    def hand(name: str, contact: Contact) -> ClaimHand:
        return ClaimHand(_by_clock(name, racers), _rounded(contact.landed_s), _rounded(contact.error_s))

    hands = tuple(tuple(hand(*each) for each in race.hands) for race in call.races)
    player = call.player and _by_clock(call.player, racers)
    return ClaimEvent(_rounded(call.time_s), f"{call.headline} {call.reason}", call.verdict, player, hands)


def tally_event(length_s: float, tally: Mapping[str, int], racers: Sequence[Seat], gaps: Iterable[Gap]) -> ResultEvent:
    """Return the result where only races were called."""
    scores = {_by_clock(name, racers): wins for name, wins in tally.items()}
    return ResultEvent(_rounded(length_s), scores, RACE, winners=(), unseen=_spans(gaps), unnamed=0, unanswered=())


def _by_clock(name: str, racers: Sequence[Seat]) -> str:
    return next((f"{seat.clock:g}" for seat in racers if seat.name == name), name)


def _spans(gaps: Iterable[Gap]) -> tuple[Span, ...]:
    return tuple((_rounded(gap.start_s), _rounded(gap.end_s)) for gap in joined(gaps))


def _rounded(time_s: float) -> float:
    return round(float(time_s), 3)
