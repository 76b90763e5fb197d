"""The routes of the camera's referee and its replays."""

from flask import Blueprint, Response, abort, jsonify
from flask.typing import ResponseReturnValue
from msgspec import UNSET, Struct, UnsetType, to_builtins
from msgspec.structs import replace

from referee.core.seats import Seat
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Sender
from tabletop.evidence.replays.blanking import blanked
from tabletop.evidence.replays.clip import as_webm
from tabletop.evidence.replays.replay import Replay, ReplayInfo
from tabletop.storage.entries import MoveData
from tabletop.storage.table_settings import HintsAfter
from tabletop.views.referee import case_state
from tabletop.views.table import Room
from webui.routes.bodies import read_body
from webui.routes.refusals import refusing
from webui.routes.stills import still_of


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


def _listed(sheet: ReplayInfo) -> dict[str, object]:
    return {name: to_builtins(getattr(sheet, name)) for name in ("id", "taken", "verdict", "headline")}


def referee_routes(room: Room) -> Blueprint:
    routes = refusing(Blueprint("referee", __name__, url_prefix="/api"))

    def umpire() -> CameraReferee:
        return room.table.umpire or abort(409, "That needs a moving picture. Start the camera or the demo first.")

    def replay(replay_id: str) -> Replay:
        watching = room.table.umpire
        return (watching and watching.desk.shelf.find(replay_id)) or room.desk.archive.open(replay_id)

    def pictures(replay_id: str) -> Replay:
        """The demo's show no room."""
        watching = room.table.umpire
        of_demo = watching and watching.desk is not room.desk and watching.desk.shelf.find(replay_id)
        return of_demo or blanked(replay(replay_id), room.desk.camera.current)

    @routes.post("/referee/settings")
    def settings() -> ResponseReturnValue:
        body, desk = read_body(_Settings), watching.desk if (watching := room.table.umpire) else room.desk
        if body.hints_after_s is not UNSET:
            desk.settings.change(lambda old: replace(old, hints_after_s=body.hints_after_s))
        if body.just_slaps is not UNSET:
            desk.just_slaps = body.just_slaps
        return "", 204

    @routes.post("/referee/seats")
    def seats() -> ResponseReturnValue:
        body = read_body(_Seats)
        with umpire().seating() as seating:
            seating.place(body.seats, ready=body.ready)
        return "", 204

    @routes.post("/referee/seats/call")
    def call_players() -> ResponseReturnValue:
        with umpire().seating() as seating:
            seating.call()
        return "", 204

    @routes.post("/referee/answer")
    def answer() -> ResponseReturnValue:
        body = read_body(_Answer)
        umpire().answer(body.id, body.choice)
        return "", 204

    @routes.post("/referee/part")
    def part() -> ResponseReturnValue:
        if not umpire().perception.part(read_body(_Cards).cards):
            abort(409, "Those cards are no longer taken for twins.")
        return "", 204

    @routes.post("/referee/move")
    def move() -> ResponseReturnValue:
        body = read_body(_Move)
        umpire().desk.scorekeeper.play(body.move, Sender(seen=body.seen))
        return "", 204

    @routes.post("/referee/undo")
    def undo() -> ResponseReturnValue:
        umpire().desk.scorekeeper.undo(Sender(seen=read_body(_Undo).seen))
        return "", 204

    @routes.post("/replays")
    def who_was_first() -> Response:
        return jsonify(
            id=umpire().last_scramble() or abort(404, "No hand has moved yet, so there is nothing to replay.")
        )

    @routes.get("/replays")
    def recent() -> Response:
        watching = room.table.umpire
        return jsonify(replays=[_listed(each.sheet) for each in (watching.desk.shelf.replays if watching else ())])

    @routes.get("/games/<game_id>/replays")
    def disputes(game_id: str) -> Response:
        return jsonify(replays=[_listed(sheet) for sheet in room.desk.archive.of_game(game_id)])

    @routes.get("/replays/<replay_id>")
    def sheet(replay_id: str) -> Response:
        case = (watching := room.table.umpire) and watching.sitting()[0].docket.find(replay_id)
        savable = room.desk.camera.current.store_pictures
        return jsonify(**to_builtins(replay(replay_id).sheet), case=case and case_state(case), savable=savable)

    @routes.get("/replays/<replay_id>/<int:index>.jpg")
    def frame(replay_id: str, index: int) -> Response:
        return still_of(pictures(replay_id), index)

    @routes.get("/replays/<replay_id>/faces.png")
    def faces(replay_id: str) -> Response:
        return Response(replay(replay_id).faces or abort(404, "Its faces were not read."), mimetype="image/png")

    @routes.get("/replays/<replay_id>/clip.webm")
    def clip(replay_id: str) -> Response:
        if not room.desk.camera.current.store_pictures:
            abort(403, '"Store no pictures" is on, so no clip is saved.')
        found = pictures(replay_id)
        name = f"slap-{found.sheet.taken.astimezone():%Y-%m-%d-%H%M%S}.webm"
        return Response(
            as_webm(found), mimetype="video/webm", headers={"Content-Disposition": f"attachment; filename={name}"}
        )

    return routes
