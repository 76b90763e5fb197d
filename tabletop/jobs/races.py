"""Finds the races in a film, with no game and no seats."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from math import hypot

from referee.core.calls import Call, Race, Verdict
from referee.core.messages import Message
from referee.core.seats import clock_between
from referee.observation.table import SlapEvent
from referee.slaps import holds, latecomers, order
from referee.slaps.owners import whose
from tabletop.evidence.replays.cutting import cut
from tabletop.evidence.replays.replay import Replay
from tabletop.jobs.review import observe
from tabletop.weights import namer_of, shipped_perception
from vision.core.frame import Frame
from vision.link import PerceptionLink
from vision.tracking.evidence import Evidence

_MARGIN_S = 0.7  # of a replay, before the first landing and after the last
_DECIDED_S = latecomers.ONE_SCRAMBLE_S + 1  # after the first landing; shorter misses a hand that settles late
_SIDES = (
    Message("the top"),
    Message("the top right"),
    Message("the right"),
    Message("the bottom right"),
    Message("the bottom"),
    Message("the bottom left"),
    Message("the left"),
    Message("the top left"),
)


def find_races(frames: Iterable[Frame]) -> Iterator[tuple[Call, Replay]]:
    """Yield a call and its replay for each time that two players' hands came down on one place."""
    link = PerceptionLink(lambda game: namer_of(()))
    pending: Call | None = None
    for observation in observe(frames, shipped_perception(link)):
        call = _call_on(observation.slap) if observation.slap else None
        if call and call.time_s < observation.time_s - _DECIDED_S:
            call = None  # hands that still lie where they raced
        if pending and (observation.time_s > pending.time_s + _DECIDED_S or (call and _is_later(call, pending))):
            yield from _with_replay(pending, link.evidence)
            pending = None
        if call and (pending is None or _has_more_hands(call, pending)):
            pending = call
    if pending:
        yield from _with_replay(pending, link.evidence)


def _is_later(call: Call, earlier: Call) -> bool:
    return call.time_s > earlier.time_s + latecomers.ONE_SCRAMBLE_S


def _has_more_hands(call: Call, earlier: Call) -> bool:
    """Return whether it is the same race, with a hand that has come down since."""
    return not _is_later(earlier, call) and len(call.contacts) > len(earlier.contacts)


def _with_replay(call: Call, evidence: Evidence) -> Iterator[tuple[Call, Replay]]:
    end_s = max(contact.landed_s for contact in call.contacts) + _MARGIN_S
    if frames := evidence.frames.between(call.time_s - _MARGIN_S, end_s):
        yield call, cut(secrets.token_hex(6), call, frames, tuple(evidence.hand_frames), (), {})


def _call_on(slap: SlapEvent) -> Call | None:
    """Return the call on the places that hands raced for, if there are any."""
    places = holds.busiest_places(holds.without_passers(slap))
    names = whose([contact for _, contacts in places for contact in contacts], ())
    everywhere = (order.race_on(card, contacts, names, slap.frame_s) for card, contacts in places)
    if not (races := tuple(race for race in everywhere if race.rival)):
        return None
    lowest = [race.hands[0] for race in races]
    first_s = min(contact.landed_s for race in races for _, contact in race.hands)
    winner = None
    if any(order.may_follow_an_unseen_hand(contact, slap) for _, contact in lowest):
        verdict = Verdict.TOO_CLOSE
        headline = Message("I cannot tell who was first")
        reason = Message("The film lacks some frames just then. Watch the replay and decide.")
    elif not all(race.sure for race in races):
        verdict = Verdict.TOO_CLOSE
        headline = Message("Too close to call!")
        reason = Message("The hands landed together, as far as the film can tell. Watch the replay and decide.")
    elif len({name for name, _ in lowest}) > 1:
        verdict = Verdict.SPLIT
        headline = Message("One card each!")
        reason = Message("Each of two players was first on one of the two places.")
    else:
        verdict = Verdict.WON
        winner = lowest[0][0]
        side = _SIDES[round(clock_between(lowest[0][1].clock, lowest[-1][1].clock) / 1.5) % len(_SIDES)]
        headline = Message("The hand from {side} was first!", side=side)
        reason = _lead(races)
    return Call(verdict, winner, first_s, headline, reason, races, ())


def _lead(races: Sequence[Race]) -> Message:
    """Return by how much the narrowest of the races was won."""
    first_two = [(race.hands[0][1], race.rival) for race in races if race.rival]
    first, second = min(first_two, key=lambda two: two[1].landed_s - two[0].landed_s)
    if (gap_ms := round((second.landed_s - first.landed_s) * 1000)) <= 0:
        return Message("It lies under the other hand.")
    error_ms = round(hypot(first.error_s, second.error_s) * 1000)
    return Message("It won by {gap} milliseconds, give or take {error}.", gap=gap_ms, error=error_ms)
