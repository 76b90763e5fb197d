"""The routes of Illusion by camera. They act on the game that the camera follows, which may be the demo's."""

from collections.abc import Callable
from typing import Annotated, Literal

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from referee.observation.colours import Colour
from tabletop.engine.rows import RowDesk
from tabletop.views.table import Room
from webui.routes.bodies import read_body
from webui.routes.refusals import refusing


class _Card(Struct, forbid_unknown_fields=True):
    id: int
    role: Literal["arrow", "member", "stranger"]


class _Colour(Struct, forbid_unknown_fields=True):
    colour: Colour


class _Verdict(Struct, forbid_unknown_fields=True):
    in_order: bool


class _Printed(Struct, forbid_unknown_fields=True):
    percents: tuple[Annotated[int, Meta(ge=0, le=100)] | None, ...]


_ACTIONS: dict[str, Callable[[RowDesk], None]] = {
    "challenge": lambda desk: desk.challenge(),
    "card": lambda desk: desk.choose((body := read_body(_Card)).id, body.role),
    "colour": lambda desk: desk.set_colour(read_body(_Colour).colour),
    "verdict": lambda desk: desk.decide(in_order=read_body(_Verdict).in_order),
    "printed": lambda desk: desk.type_in(read_body(_Printed).percents),
}


def row_routes(room: Room) -> Blueprint:
    routes = refusing(Blueprint("row", __name__, url_prefix="/api/row"))

    @routes.post(f"/<any({', '.join(_ACTIONS)}):action>")
    def act(action: str) -> ResponseReturnValue:
        request.get_data()  # before the umpire is paused, since a body may be slow to come
        with RowDesk.of(room.table.umpire) as desk:
            _ACTIONS[action](desk)
        return "", 204

    @routes.post("/forget")
    def forget() -> ResponseReturnValue:
        with RowDesk.of(room.table.umpire) as desk:
            desk.forget()
        return "", 204

    @routes.get("/<any(front, masked):kind>/<int:place>.jpg")
    def picture(kind: str, place: int) -> Response:
        with RowDesk.of(room.table.umpire) as desk:
            content = desk.picture(place, masked=kind == "masked")
        return Response(content or abort(404, "The row has no such card."), mimetype="image/jpeg")

    return routes
