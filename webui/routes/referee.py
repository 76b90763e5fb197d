"""The routes of the camera's referee."""

from collections.abc import Callable

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from referee.core.messages import Message
from referee.core.seats import Seat
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.storage.table_settings import HintsAfter
from webui.routes.bodies import read_body
from webui.routes.games import MoveBody, TapBody
from webui.routes.refusals import refusing


class _Settings(Struct, forbid_unknown_fields=True):
    """The settings to change."""

    just_slaps: bool | UnsetType = UNSET
    hints_after_s: HintsAfter | UnsetType = UNSET


class _Seats(Struct, forbid_unknown_fields=True):
    """Where the players sit, and whether play may begin."""

    seats: tuple[Seat, ...]
    ready: bool = True


class _Answer(Struct, forbid_unknown_fields=True):
    """A ruling, and the index of one of its choices."""

    id: str
    choice: int


class _Cards(Struct, forbid_unknown_fields=True):
    """Cards that are no twins."""

    cards: tuple[int, ...]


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
        gone = Message("Those cards are no longer taken for twins.")
        return run(lambda referee: referee.part(body.cards) or abort(409, gone))

    @routes.post("/move")
    def move() -> ResponseReturnValue:
        body = read_body(MoveBody)
        return run(lambda referee: referee.scorekeeper.play(body.move, body.sender))

    @routes.post("/undo")
    def undo() -> ResponseReturnValue:
        body = read_body(TapBody)
        return run(lambda referee: referee.scorekeeper.undo(body.sender))

    return routes


def refereeing(sources: SourceManager) -> Engine:
    """Return the engine of the source on show, which may be the demo's."""
    return sources.engine or abort(409, Message("That needs a moving picture. Start the camera or the demo first."))
