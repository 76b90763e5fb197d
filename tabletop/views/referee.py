"""The referee's part of `/api/state`. Programs rely on these fields: add, but never change."""

from typing import Any

from msgspec import to_builtins

from referee.core.calls import ColourWatch, NameWatch
from referee.core.seats import nearest_seat
from referee.observation.layout import Layout
from tabletop.decks.store import DeckStore
from tabletop.engine.referee import CameraReferee
from tabletop.engine.ruling_log import OpenRuling
from tabletop.views.marks import SEAT_COLOURS


def referee_state(umpire: CameraReferee) -> dict[str, Any]:
    desk, perception = umpire.desk, umpire.perception
    with umpire.paused() as (sitting, game):
        shown = sitting.observer.panel(game) if game else None
    seating, seats, latest = sitting.seating, sitting.seats, sitting.docket.latest
    layout = perception.cards.table.layout if perception.cards else Layout(1, 1)
    hands = perception.hand_frames[-1].hands if perception.hand_frames else ()
    panel = shown if isinstance(sitting.observer, ColourWatch) else None
    names = shown if isinstance(sitting.observer, NameWatch) else None
    mode = "free" if not game else "seating" if seating and not seating.ready else "game"
    return {
        "mode": "slaps" if desk.just_slaps else mode,
        "panel": panel and to_builtins({**panel, "checks": len(desk.settings.current.checks)}),
        "names": to_builtins(names | _vocabulary(desk.cupboard, game.setup.game)) if names and game else None,
        "game": desk.scorekeeper.state() if game else None,
        "hints_after_s": desk.settings.current.hints_after_s,
        "seats": [
            {**to_builtins(seat), "colour": colour, "edge": seat.edge(layout)}
            for seat, colour in zip(seats, SEAT_COLOURS, strict=False)
        ],
        "calling": seating.calling[0] if seating and seating.calling else None,
        "hands": [
            {
                "at": [round(each) for each in hand.at],
                "width": round(hand.width_px),
                "clock": round(hand.clock, 1),
                "player": nearest_seat(seats, hand.clock).name if seats else None,
            }
            for hand in hands
        ],
        "ruling": latest and case_state(latest),
        "asked": desk.shelf.asked and dict(zip(("replay", "count"), desk.shelf.asked, strict=True)),
        "questions": [case_state(case) for case in sitting.docket.waiting],
        "problem": sitting.docket.problem or desk.settings.problem or desk.archive.problem,
        "notice": umpire.notice,
    }


def _vocabulary(cupboard: DeckStore, game: str) -> dict[str, object]:
    vocabulary = cupboard.vocabulary(game)
    return {"traits": vocabulary.traits, "others": vocabulary.others, "taught": bool(cupboard.of_game(game))}


def case_state(case: OpenRuling) -> dict[str, Any]:
    return {
        "id": case.id,
        "verdict": case.call and case.call.verdict,
        "player": case.call and case.call.player,
        "headline": case.headline,
        "reason": case.reason,
        "choices": [choice.label for choice in case.choices],
        "waiting": case.waiting,
        "landings": len(case.call.contacts) if case.call else 0,
        "replay": case.call is not None,
    }
