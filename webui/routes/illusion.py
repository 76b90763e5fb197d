"""The routes of Illusion by camera. They act on the game that the camera follows, which may be the demo's."""

from typing import Annotated, Literal

from flask import Blueprint, Response
from msgspec import Meta, Struct

from referee.core.game import Illegal
from referee.core.messages import Message
from referee.games.illusion.commands import NO_ROW, RowCommands
from referee.observation.colours import Colour, FaceStyle, Measure
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from webui.routes.bodies import RequestBody
from webui.routes.commands import CommandRoutes
from webui.routes.responses import jpeg_response


class _Card(RequestBody):
    """What a card is to the row."""

    id: int
    role: Literal["arrow", "member", "stranger"]


class _Colour(RequestBody):
    """The round's colour."""

    colour: Colour


class _Verdict(RequestBody):
    """What the backs say."""

    in_order: bool


class _Printed(RequestBody):
    """The figures on the backs, with None for one that was not typed."""

    percents: tuple[Annotated[int, Meta(ge=0, le=100)] | None, ...]
    place: Annotated[int, Meta(ge=0)] | None = None
    """The only card whose figure is to change."""


def row_routes(sources: SourceManager) -> Blueprint:
    routes = Blueprint("row", __name__, url_prefix="/api/row")

    def engine() -> Engine:
        if (shown := sources.engine) is None:
            raise Illegal(NO_ROW)
        return shown

    tap = CommandRoutes[CameraReferee](routes, lambda command: engine().run(command)).add
    tap("/challenge", Struct, lambda referee, _: _row(referee).challenge())
    tap("/card", _Card, lambda referee, body: _row(referee).choose(body.id, body.role))
    tap("/colour", _Colour, lambda referee, body: _row(referee).set_colour(body.colour))
    tap("/verdict", _Verdict, lambda referee, body: _row(referee).decide(in_order=body.in_order))
    tap("/printed", _Printed, _type_in)
    tap("/forget", Struct, _forget)

    @routes.get("/<any(front, masked):kind>/<int:place>.jpg")
    def picture(kind: str, place: int) -> Response:
        content = engine().run(lambda referee: _jpeg(referee, _row(referee).front(place, masked=kind == "masked")))
        return jpeg_response(content, Message("The row has no such card."))

    @routes.get("/<any(hatched, alone):kind>/<int:card_id>.jpg")
    def colour_aid(kind: str, card_id: int) -> Response:
        content = engine().run(
            lambda referee: _jpeg(referee, _row(referee).colour_aid(card_id, hatched=kind == "hatched"))
        )
        return jpeg_response(content, Message("No such card is in play."))

    return routes


def _row(referee: CameraReferee) -> RowCommands:
    """Return the commands of the row that the camera follows. Raises `Illegal` in any other game."""
    return RowCommands(referee.active.observer, referee.game, referee.scorekeeper)


def _jpeg(referee: CameraReferee, face: tuple[Measure, FaceStyle] | None) -> bytes | None:
    return referee.link.evidence.measured.jpeg(*face) if face else None


def _type_in(referee: CameraReferee, body: _Printed) -> None:
    name, checks = _row(referee).type_in(body.percents, body.place, referee.active.game_id)
    referee.settings.change(lambda old: old.with_checks(name, checks))


def _forget(referee: CameraReferee, _: Struct) -> None:
    _row(referee)
    referee.settings.update(checks=())
