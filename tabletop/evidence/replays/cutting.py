"""Makes a replay of a call."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from math import hypot
from operator import attrgetter

import cv2

from referee.core.calls import Call, Race
from referee.core.seats import Seat, nearest_seat
from tabletop.evidence.replays.replay import VERSION, Landing, Replay, ReplayArm, ReplayCard, ReplayInfo
from tabletop.marks import SEAT_COLOURS
from tabletop.weights import shipped_reader
from vision.core.frame_buffer import StoredFrame
from vision.hands.tracker import HandFrame
from vision.matching.difference import side_by_side
from vision.matching.faces import Face

_UNKNOWN_COLOUR = "#ffffff"
_SAME_FRAME_S = 0.05  # a frame that was not analysed borrows the hands of one so near
_MARGIN_S = 0.7  # of a replay, before the first landing and after the last


def span_of(call: Call) -> tuple[float, float]:
    """Return the start and the end of a call's replay, in the source's seconds. It takes in a hand that hovered."""
    landings_s = [contact.landed_s for contact in call.contacts]
    return min(call.time_s - _MARGIN_S, *landings_s), max(landings_s) + _MARGIN_S


def cut(
    replay_id: str,
    call: Call,
    frames: Sequence[StoredFrame],
    hand_frames: Sequence[HandFrame],
    seats: Sequence[Seat],
    faces: Mapping[int, Face],
) -> Replay:
    """Return the replay of a call, with the hands of `hand_frames` in their players' colours."""
    start_s = frames[0].time_s
    players = {contact.hand: name for race in call.races for name, contact in race.hands}
    colours = dict(zip([seat.name for seat in seats] or sorted(set(players.values())), SEAT_COLOURS, strict=False))
    hand_frames = [hand_frame for hand_frame in hand_frames if start_s - _SAME_FRAME_S <= hand_frame.time_s]
    clocks = {hand.hand: hand.clock for hand_frame in hand_frames for hand in hand_frame.hands}
    players = {hand: nearest_seat(seats, clock).name for hand, clock in clocks.items() if seats} | players

    def arms(frame: StoredFrame) -> tuple[ReplayArm, ...]:
        hand_frame = min(hand_frames, key=lambda each: abs(each.time_s - frame.time_s), default=None)
        hands = hand_frame.hands if hand_frame and abs(hand_frame.time_s - frame.time_s) < _SAME_FRAME_S else ()
        return tuple(
            ReplayArm(
                (round(hand.at[0]), round(hand.at[1])),
                (round(hand.axis[0], 2), round(hand.axis[1], 2)),
                round(hand.width_px),
                colours.get(players.get(hand.hand, ""), _UNKNOWN_COLOUR),
            )
            for hand in hands
        )

    spots = tuple(_replay_card(race, colours, start_s) for race in call.races)
    times_ms = tuple(round((frame.time_s - start_s) * 1000, 1) for frame in frames)
    if contested := [spot for spot in spots if spot.gap_ms is not None]:
        telling_ms = min(contested, key=attrgetter("gap_ms")).landings[0].time_ms
    else:
        telling_ms = max((spot.landings[0].time_ms for spot in spots), default=times_ms[-1] / 2)
    pair = [faces[race.card.id] for race in call.races if race.card.id in faces]
    png = cv2.imencode(".png", side_by_side(shipped_reader().matcher, *pair))[1].tobytes() if len(pair) == 2 else None
    width, height = frames[0].image.shape[1::-1]
    info = ReplayInfo(
        version=VERSION,
        id=replay_id,
        taken=datetime.now(UTC),
        verdict=call.verdict,
        headline=call.headline,
        reason=call.reason,
        width=width,
        height=height,
        times_ms=times_ms,
        arms=tuple(map(arms, frames)),
        spots=spots,
        telling=min(bisect_left(times_ms, telling_ms), len(frames) - 1),
        has_faces=png is not None,
    )
    return Replay(info, tuple(frames), png)


def _replay_card(race: Race, colours: Mapping[str, str], start_s: float) -> ReplayCard:
    landings = tuple(
        Landing(
            name,
            colours.get(name, _UNKNOWN_COLOUR),
            round((contact.landed_s - start_s) * 1000),
            round(contact.error_s * 1000),
        )
        for name, contact in race.hands
    )
    corners = tuple((round(x, 1), round(y, 1)) for x, y in race.card.corners)
    first = race.hands[0][1]
    if (second := race.rival) is None:
        return ReplayCard(corners, landings, race.sure)
    gap_s = second.landed_s - first.landed_s
    error_s = hypot(first.error_s, second.error_s)
    return ReplayCard(corners, landings, race.sure, round(gap_s * 1000), round(error_s * 1000))
