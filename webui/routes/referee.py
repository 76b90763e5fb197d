"""The routes of the camera's referee."""

from typing import Annotated

from flask import Blueprint, abort
from msgspec import UNSET, Meta, Struct, UnsetType

from referee.core.messages import Message
from referee.core.seats import Seat
from referee.slaps.observer import RaceObserver
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.storage.table_settings import HintsAfter
from webui.routes.bodies import RequestBody
from webui.routes.commands import CommandRoutes
from webui.routes.games import MoveBody, TapBody

_Share = Annotated[float, Meta(ge=0, le=1)]
_NO_TWINS = Message("Those cards are no longer taken for twins.")
_NONE_PARTED = Message("There is nothing to undo.")


class _Settings(RequestBody):
    """The settings to change."""

    just_slaps: bool | UnsetType = UNSET
    hints_after_s: HintsAfter | UnsetType = UNSET


class _Points(RequestBody):
    """A change to one player's tally of races."""

    player: str
    points: Annotated[int, Meta(ge=-99, le=99)]


class _Mark(RequestBody):
    """The place to race for, in shares of the picture, or None for anywhere."""

    place: tuple[_Share, _Share] | None


class _Seats(RequestBody):
    """Where the players sit, and whether play may begin."""

    seats: tuple[Seat, ...]
    ready: bool = True


class _Call(Struct):
    """Whether play is to begin once all have reached in."""

    then_start: bool = False


class _Answer(RequestBody):
    """A ruling, and the index of one of its choices."""

    id: str
    choice: int


class _Cards(RequestBody):
    """Cards that are no twins."""

    cards: tuple[int, ...]


def referee_routes(family: Engine, sources: SourceManager) -> Blueprint:
    routes = Blueprint("referee", __name__, url_prefix="/api/referee")
    tap = CommandRoutes[CameraReferee](routes, lambda command: refereeing(sources).run(command)).add
    tap("/seats", _Seats, lambda referee, body: referee.seating().place(body.seats, ready=body.ready))
    tap("/seats/call", _Call, lambda referee, body: referee.seating().call(then_start=body.then_start))
    tap("/move", MoveBody, lambda referee, body: referee.scorekeeper.play(body.move, body.sender))
    tap("/undo", TapBody, lambda referee, body: referee.scorekeeper.undo(body.sender))
    with_any_source = CommandRoutes[CameraReferee](routes, lambda command: (sources.engine or family).run(command))
    with_any_source.add("/part", _Cards, lambda referee, body: referee.part(body.cards) or abort(409, _NO_TWINS))
    with_any_source.add(
        "/unpart", Struct, lambda referee, _: referee.twin_corrections.take_back() or abort(409, _NONE_PARTED)
    )
    with_any_source.add("/answer", _Answer, lambda referee, body: referee.answer(body.id, body.choice))
    with_any_source.add("/settings", _Settings, _change)
    with_any_source.add("/tally", _Points, lambda referee, body: _races(referee).adjust(body.player, body.points))
    with_any_source.add("/mark", _Mark, _mark)
    return routes


def _races(referee: CameraReferee) -> RaceObserver:
    return referee.selector.races or abort(409, Message("That is only for Just settle slaps, which is in the menu."))


def _mark(referee: CameraReferee, body: _Mark) -> None:
    _races(referee).mark = body.place


def _change(referee: CameraReferee, body: _Settings) -> None:
    if body.hints_after_s is not UNSET:
        referee.settings.update(hints_after_s=body.hints_after_s)
    if body.just_slaps is not UNSET:
        referee.selector.just_slaps = body.just_slaps


def refereeing(sources: SourceManager) -> Engine:
    """Return the engine of the source on show, which may be the demo's."""
    return sources.engine or abort(409, Message("That needs a moving picture. Start the camera or the demo first."))
