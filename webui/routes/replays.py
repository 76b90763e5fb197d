"""The routes of replays: the last few in memory, and those that are kept with a game."""

from collections.abc import Iterable, Mapping

from flask import Blueprint, Response, abort, jsonify
from msgspec import structs

from referee.core.messages import Message
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.engine.rulings import OpenRuling
from tabletop.evidence.replays.blanking import blanked
from tabletop.evidence.replays.cache import find
from tabletop.evidence.replays.replay import Replay, ReplayInfo
from tabletop.evidence.replays.store import ReplayStore
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.views.referee import ruling_state
from tabletop.wording import fields_of
from webui.routes.referee import refereeing
from webui.routes.responses import clip_response, frame_response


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

    def rulings(game_id: str | None) -> dict[str, OpenRuling]:
        """Return a game's rulings by their ids, which are those of their replays."""
        shown = sources.engine or family
        engine = shown if game_id in (None, (shown.snapshot.scoresheet or {}).get("id")) else family
        return {each.id: each for each in engine.run(lambda referee: referee.selector.rulings(game_id))}

    @routes.post("/replays")
    def who_was_first() -> Response:
        replay_id = refereeing(sources).run(CameraReferee.last_scramble)
        return jsonify(id=replay_id or abort(404, Message("No hand has moved yet, so there is nothing to replay.")))

    @routes.get("/replays")
    def recent() -> Response:
        return _listed(_as_it_stands(each.info, rulings(each.game_id)) for each in in_memory())

    @routes.get("/games/<game_id>/replays")
    def disputes(game_id: str) -> Response:
        known = rulings(game_id)
        return _listed(_as_it_stands(info, known) for info in store.of_game(game_id))

    @routes.get("/games/<game_id>/pictures")
    def stills(game_id: str) -> Response:
        return jsonify(entries=store.stills(game_id))

    @routes.get("/games/<game_id>/pictures/<int:entry>.jpg")
    def still(game_id: str, entry: int) -> Response:
        return frame_response(blanked(store.still(game_id, entry), camera.current), 0)

    @routes.get("/replays/<replay_id>")
    def info(replay_id: str) -> Response:
        found = replay(replay_id)
        known = rulings(found.game_id)
        case = ruling_state(ruling, replay=True) if (ruling := known.get(replay_id)) and ruling.choices else None
        fields = structs.asdict(_as_it_stands(found.info, known))
        return jsonify(**fields, case=case, savable=camera.current.store_pictures)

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
        return clip_response(pictures(replay_id), camera)

    return routes


def _as_it_stands(info: ReplayInfo, rulings: Mapping[str, OpenRuling]) -> ReplayInfo:
    """Return a replay's description in the words that its ruling has now. It was stored in the camera's."""
    if not (ruling := rulings.get(info.id)):
        return info
    return structs.replace(info, verdict=ruling.verdict, headline=ruling.headline, reason=ruling.reason)


def _listed(infos: Iterable[ReplayInfo]) -> Response:
    return jsonify(replays=[fields_of(info, "id", "taken", "verdict", "headline") for info in infos])
