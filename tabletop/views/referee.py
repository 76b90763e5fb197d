"""The referee's part of `/api/state`. Programs rely on these fields: add, but never change."""

from typing import Any

from referee.core.seats import nearest_seat
from referee.observation.layout import Layout
from tabletop.engine.rulings import OpenRuling
from tabletop.engine.snapshot import Snapshot
from tabletop.marks import SEAT_COLOURS
from tabletop.wording import fields_of


def referee_state(snapshot: Snapshot) -> dict[str, Any]:
    seats = snapshot.seats
    layout = snapshot.table.layout if snapshot.table else Layout(1, 1)
    panel = snapshot.panel
    of_names = panel and "traits" in panel
    tally = [{"player": player, "wins": wins} for player, wins in snapshot.tally.items()]
    return {
        "mode": snapshot.mode,
        "panel": {**panel, "checks": len(snapshot.settings.checks)} if panel and not of_names else None,
        "names": panel if of_names else None,
        "game": None if snapshot.mode == "slaps" else snapshot.scoresheet,
        "races": {"tally": tally, "mark": snapshot.mark} if snapshot.mode == "slaps" else None,
        "hints_after_s": snapshot.settings.hints_after_s,
        "seats": [
            {**vars(seat), "colour": colour, "edge": seat.edge(layout)}
            for seat, colour in zip(seats, SEAT_COLOURS, strict=False)
        ],
        "calling": snapshot.calling,
        "starting": snapshot.starting,
        "hands": [
            {
                "at": [round(each) for each in hand.at],
                "width": round(hand.width_px),
                "clock": round(hand.clock, 1),
                "player": nearest_seat(seats, hand.clock).name if seats else None,
            }
            for hand in snapshot.hands.hands
        ],
        "ruling": snapshot.shown and _shown(snapshot.shown, snapshot),
        "asked": snapshot.asked and dict(zip(("replay", "count"), snapshot.asked, strict=True)),
        "questions": [_shown(each, snapshot) for each in snapshot.waiting],
        "problem": snapshot.problem,
        "notice": snapshot.notice,
    }


def news_state(snapshot: Snapshot) -> dict[str, Any] | None:
    """Return what every screen says of the game just now: a question that waits, or else the journal's last ruling."""
    if question := next((each for each in snapshot.waiting if not each.is_call or each is snapshot.shown), None):
        return {**fields_of(question, "headline", "reason"), "question": _shown(question, snapshot)}
    if snapshot.mode == "slaps" or (snapshot.shown and snapshot.shown.is_taken_back):
        return fields_of(snapshot.shown, "headline", "reason") if snapshot.shown else None
    news = snapshot.scoresheet and snapshot.scoresheet["news"]
    return {"headline": news["ruling"].event, "reason": news["ruling"].reason} if news else None


def ruling_state(ruling: OpenRuling, *, replay: bool) -> dict[str, Any]:
    return {
        **fields_of(ruling, "id", "verdict", "player", "headline", "reason", "waiting", "landings"),
        "choices": [choice.label for choice in ruling.choices],
        "replay": replay,
    }


def _shown(ruling: OpenRuling, snapshot: Snapshot) -> dict[str, Any]:
    return ruling_state(ruling, replay=ruling.id in snapshot.replayable)
