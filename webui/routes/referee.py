"""The routes of the camera's referee."""

from collections.abc import Callable

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from referee.core.seats import Seat
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Sender
from tabletop.storage.entries import MoveData
from tabletop.storage.table_settings import HintsAfter
from webui.routes.bodies import read_body
from webui.routes.refusals import refusing


class _Settings(Struct, forbid_unknown_fields=True):
    just_slaps: bool | UnsetType = UNSET
    hints_after_s: HintsAfter | UnsetType = UNSET


class _Seats(Struct, forbid_unknown_fields=True):
    seats: tuple[Seat, ...]
    ready: bool = True


class _Answer(Struct, forbid_unknown_fields=True):
    id: str
    choice: int


class _Cards(Struct, forbid_unknown_fields=True):
    cards: tuple[int, ...]


class _Undo(Struct, kw_only=True, forbid_unknown_fields=True):
    seen: str | None = None


class _Move(_Undo):
    move: MoveData


def referee_routes(family: Engine, sources: SourceManager) -> Blueprint:
    routes = refusing(Blueprint("referee", __name__, url_prefix="/api/referee"))

    def run(command: Callable[[CameraReferee], object]) -> ResponseReturnValue:
        refereeing(sources).run(command)
        return "", 204

    @routes.post("/settings")
    def settings() -> ResponseReturnValue:
        body = read_body(_Settings)

        def change(referee: CameraReferee) -> None:
            if body.hints_after_s is not UNSET:
                referee.settings.change(lambda old: replace(old, hints_after_s=body.hints_after_s))
            if body.just_slaps is not UNSET:
                referee.just_slaps = body.just_slaps

        (sources.engine or family).run(change)
        return "", 204

    @routes.post("/seats")
    def seats() -> ResponseReturnValue:
        body = read_body(_Seats)
        return run(lambda referee: referee.seating().place(body.seats, ready=body.ready))

    @routes.post("/seats/call")
    def call_players() -> ResponseReturnValue:
        return run(lambda referee: referee.seating().call())

    @routes.post("/answer")
    def answer() -> ResponseReturnValue:
        body = read_body(_Answer)
        return run(lambda referee: referee.answer(body.id, body.choice))

    @routes.post("/part")
    def part() -> ResponseReturnValue:
        body = read_body(_Cards)
        return run(lambda referee: referee.part(body.cards) or abort(409, "Those cards are no longer taken for twins."))

    @routes.post("/move")
    def move() -> ResponseReturnValue:
        body = read_body(_Move)
        return run(lambda referee: referee.scorekeeper.play(body.move, Sender(seen=body.seen)))

    @routes.post("/undo")
    def undo() -> ResponseReturnValue:
        body = read_body(_Undo)
        return run(lambda referee: referee.scorekeeper.undo(Sender(seen=body.seen)))

    return routes


def refereeing(sources: SourceManager) -> Engine:
    """Return the engine of the source on show, which may be the demo's."""
    return sources.engine or abort(409, "That needs a moving picture. Start the camera or the demo first.")
