"""Past games: listing, exporting, importing and deleting them."""

from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template
from flask.typing import ResponseReturnValue
from msgspec import Meta

from referee.core import limits
from referee.core.names import LONGEST_NAME
from tabletop.deleting import SoftDeleter
from tabletop.engine import scoresheet
from tabletop.engine.engine import Engine
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.evidence.replays import store
from tabletop.storage import exports
from tabletop.storage.zips import zipped
from webui.routes.bodies import RequestBody, read_body, read_file
from webui.routes.responses import file_response

_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]


class _TwoNames(RequestBody):
    """Two spellings. A merge keeps the second."""

    names: tuple[_Name, _Name]


def history_routes(engine: Engine, replays: store.ReplayStore, deleter: SoftDeleter) -> Blueprint:
    routes = Blueprint("history", __name__)

    @routes.get("/history")
    def page() -> str:
        return render_template("history.html", catalogue=scoresheet.catalogue(), most_mb=limits.EXPORT_MB)

    @routes.get("/api/games")
    def games() -> Response:
        return jsonify(games=engine.score(Scorekeeper.games))

    @routes.get("/api/wins")
    def wins() -> Response:
        standings, now = engine.score(lambda each: (each.standings(), each.now()))
        return jsonify(players=standings.tallies(), tonight=standings.tonight(now), similar=standings.similar_names())

    @routes.post("/api/players/merge")
    def merge() -> ResponseReturnValue:
        deleter.player_name(*read_body(_TwoNames).names)
        return "", 204

    @routes.post("/api/players/apart")
    def keep_apart() -> ResponseReturnValue:
        names = read_body(_TwoNames).names
        engine.score(lambda each: each.standings().keep_apart(*names))
        return "", 204

    @routes.get("/api/games/<game_id>")
    def story(game_id: str) -> Response:
        return jsonify(game=engine.score(lambda scorekeeper: scorekeeper.story(game_id)))

    @routes.delete("/api/games/<game_id>")
    def delete(game_id: str) -> ResponseReturnValue:
        deleter.game(game_id)
        return "", 204

    @routes.get("/api/games/<game_id>.jsonl")
    def export(game_id: str) -> Response:
        record = engine.score(lambda scorekeeper: scorekeeper.record(game_id))
        return file_response(exports.exported(record), "application/jsonl", exports.file_name(record.heading))

    @routes.get("/api/games.zip")
    def export_all() -> Response:
        records = engine.score(lambda each: [each.record(game["id"]) for game in each.games()])
        content = zipped({exports.file_name(record.heading): exports.exported(record) for record in records})
        return file_response(content, "application/zip", "tableref-games.zip")

    @routes.post("/api/games")
    def import_game() -> ResponseReturnValue:
        games, refusals = exports.import_file(
            *read_file("game"), lambda game: engine.score(lambda each: each.import_game(game))
        )
        if not games:
            abort(400, refusals[0])
        new = any(game.new for game in games)
        return jsonify(id=games[0].id, new=new, games=games, refused=refusals), 201 if new else 200

    @routes.get("/api/storage")
    def storage() -> Response:
        return jsonify(replay_bytes=replays.stored_bytes, most_bytes=store.MOST_MB * 1_000_000)

    @routes.delete("/api/replays")
    def delete_replays() -> ResponseReturnValue:
        deleter.replays()
        return "", 204

    return routes
