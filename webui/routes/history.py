"""Past games: listing, exporting, importing and deleting them."""

import io

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_file
from flask.typing import ResponseReturnValue

from referee.core import limits
from tabletop.engine import scoresheet as sheet
from tabletop.evidence.replays import store as archive
from tabletop.storage import exports
from tabletop.views.table import Room
from webui.routes.refusals import refusing


def history_routes(room: Room) -> Blueprint:
    routes = refusing(Blueprint("history", __name__), lambda: room.game_state())

    @routes.get("/history")
    def page() -> str:
        return render_template("history.html", catalogue=sheet.catalogue(), most_mb=limits.EXPORT_MB)

    @routes.get("/api/games")
    def games() -> Response:
        return jsonify(games=room.scorekeeper.games())

    @routes.get("/api/wins")
    def wins() -> Response:
        return jsonify(players=[vars(tally) for tally in room.scorekeeper.wins()])

    @routes.get("/api/games/<game_id>")
    def story(game_id: str) -> Response:
        return jsonify(game=room.scorekeeper.story(game_id))

    @routes.delete("/api/games/<game_id>")
    def delete(game_id: str) -> ResponseReturnValue:
        room.deleter.game(game_id)
        return "", 204

    @routes.get("/api/games/<game_id>.jsonl")
    def export(game_id: str) -> Response:
        record = room.scorekeeper.record(game_id)
        download = {"Content-Disposition": f"attachment; filename={exports.file_name(record.heading)}"}
        return Response(exports.exported(record), mimetype="application/jsonl", headers=download)

    @routes.get("/api/games.zip")
    def export_all() -> Response:
        content = exports.exported_together(room.scorekeeper.record(game["id"]) for game in room.scorekeeper.games())
        return send_file(io.BytesIO(content), "application/zip", True, "tableref-games.zip")

    @routes.post("/api/games")
    def import_game() -> ResponseReturnValue:
        upload = request.files.get("game") or abort(400, 'Send the file as the form field "game".')
        try:
            game_id, new = room.scorekeeper.import_game(upload.read())
        except exports.GameFileError as error:
            abort(400, f"{upload.filename}: {error}.")
        return jsonify(id=game_id, new=new), 201 if new else 200

    @routes.get("/api/storage")
    def storage() -> Response:
        return jsonify(replay_bytes=room.desk.archive.stored_bytes, most_bytes=archive.MOST_MB * 1_000_000)

    @routes.delete("/api/replays")
    def delete_replays() -> ResponseReturnValue:
        room.deleter.replays()
        return "", 204

    return routes
