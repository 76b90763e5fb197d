"""The routes of replays: the last few in memory, and those that are kept with a game."""

import io
from collections.abc import Iterable

from flask import Blueprint, Response, abort, jsonify, send_file
from msgspec import structs

from referee.core.messages import Message
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.evidence.replays.blanking import blanked
from tabletop.evidence.replays.cache import find
from tabletop.evidence.replays.clip import as_webm
from tabletop.evidence.replays.replay import Replay, ReplayInfo
from tabletop.evidence.replays.store import ReplayStore
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.views.referee import ruling_state
from tabletop.wording import fields_of
from webui.routes.referee import refereeing
from webui.routes.responses import frame_response


def replay_routes(family: Engine, sources: SourceManager, store: ReplayStore, camera: CameraSettingsFile) -> Blueprint:
    routes = Blueprint("replays", __name__, url_prefix="/api")

    def in_memory() -> tuple[Replay, ...]:
        return engine.snapshot.replays if (engine := sources.engine) else ()

    def replay(replay_id: str) -> Replay:
        return find(in_memory(), replay_id) or store.open(replay_id)

    def pictures(replay_id: str) -> Replay:
        """Return a replay as it may be shown. The demo's have nothing to hide."""
        engine = sources.engine
        of_demo = engine and engine is not family and find(engine.snapshot.replays, replay_id)
        return of_demo or blanked(replay(replay_id), camera.current)

    @routes.post("/replays")
    def who_was_first() -> Response:
        replay_id = refereeing(sources).run(CameraReferee.last_scramble)
        return jsonify(id=replay_id or abort(404, Message("No hand has moved yet, so there is nothing to replay.")))

    @routes.get("/replays")
    def recent() -> Response:
        return _listed(each.info for each in in_memory())

    @routes.get("/games/<game_id>/replays")
    def disputes(game_id: str) -> Response:
        return _listed(store.of_game(game_id))

    @routes.get("/replays/<replay_id>")
    def info(replay_id: str) -> Response:
        rulings = engine.snapshot.rulings if (engine := sources.engine) else ()
        ruling = next((ruling_state(each) for each in rulings if each.id == replay_id), None)
        return jsonify(**structs.asdict(replay(replay_id).info), case=ruling, savable=camera.current.store_pictures)

    @routes.get("/replays/<replay_id>/<int:index>.jpg")
    def frame(replay_id: str, index: int) -> Response:
        return frame_response(pictures(replay_id), index)

    @routes.get("/replays/<replay_id>/faces.png")
    def faces(replay_id: str) -> Response:
        return Response(
            replay(replay_id).faces or abort(404, Message("Its faces were not read.")), mimetype="image/png"
        )

    @routes.get("/replays/<replay_id>/clip.webm")
    def clip(replay_id: str) -> Response:
        if not camera.current.store_pictures:
            abort(403, Message('"Store no pictures" is on, so no clip is saved.'))
        found = pictures(replay_id)
        name = f"slap-{found.info.taken.astimezone():%Y-%m-%d-%H%M%S}.webm"
        return send_file(io.BytesIO(as_webm(found)), "video/webm", True, name)

    return routes


def _listed(infos: Iterable[ReplayInfo]) -> Response:
    return jsonify(replays=[fields_of(info, "id", "taken", "verdict", "headline") for info in infos])
