"""The routes of Illusion by camera. They act on the game that the camera follows, which may be the demo's."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from flask import Blueprint, Response, abort
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct, structs

from referee.core.game import Illegal
from referee.core.messages import Message
from referee.games.illusion.commands import NO_ROW, RowCommands
from referee.observation.colours import Colour
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.referee import CameraReferee
from webui.routes.bodies import Body, read_body
from webui.routes.refusals import refusing

_Result = TypeVar("_Result")


class _Card(Struct, forbid_unknown_fields=True):
    """What a card is to the row."""

    id: int
    role: Literal["arrow", "member", "stranger"]


class _Colour(Struct, forbid_unknown_fields=True):
    """The round's colour."""

    colour: Colour


class _Verdict(Struct, forbid_unknown_fields=True):
    """What the backs say."""

    in_order: bool


class _Printed(Struct, forbid_unknown_fields=True):
    """The figures on the backs, with None for one that was not typed."""

    percents: tuple[Annotated[int, Meta(ge=0, le=100)] | None, ...]


def row_routes(sources: SourceManager) -> Blueprint:
    routes = refusing(Blueprint("row", __name__, url_prefix="/api/row"))

    def run(command: Callable[[RowCommands, CameraReferee], _Result]) -> _Result:
        if (engine := sources.engine) is None:
            raise Illegal(NO_ROW)
        return engine.run(lambda each: command(RowCommands(each.active.observer, each.game, each.scorekeeper), each))

    def tap(action: str, shape: type[Body], act: Callable[[RowCommands, CameraReferee, Body], object]) -> None:
        def answer() -> ResponseReturnValue:
            body = read_body(shape)
            run(lambda row, referee: act(row, referee, body))
            return "", 204

        routes.add_url_rule(f"/{action}", action, answer, methods=["POST"])

    def type_in(row: RowCommands, referee: CameraReferee, body: _Printed) -> None:
        name, checks = row.type_in(body.percents, referee.active.game_id)
        referee.settings.change(lambda old: old.with_checks(name, checks))

    tap("challenge", Struct, lambda row, _, __: row.challenge())
    tap("card", _Card, lambda row, _, body: row.choose(body.id, body.role))
    tap("colour", _Colour, lambda row, _, body: row.set_colour(body.colour))
    tap("verdict", _Verdict, lambda row, _, body: row.decide(in_order=body.in_order))
    tap("printed", _Printed, type_in)
    tap("forget", Struct, lambda _, referee, __: referee.settings.change(lambda old: structs.replace(old, checks=())))

    @routes.get("/<any(front, masked):kind>/<int:place>.jpg")
    def picture(kind: str, place: int) -> Response:
        content = run(lambda row, _: row.picture(place, masked=kind == "masked"))
        return Response(content or abort(404, Message("The row has no such card.")), mimetype="image/jpeg")

    return routes
