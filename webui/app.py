"""The Flask app: the live table's page and routes, and what all routes share."""

import mimetypes

from flask import Flask, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from referee.registry import RULEBOOKS
from referee.words import listed
from tabletop.live import DEMOS, PhotoError
from tabletop.marks import symbol_outlines
from tabletop.report import ADVICE, MEASURING_ADVICE
from tabletop.room import Room
from webui import rules
from webui.decks import deck_routes
from webui.games import game_routes
from webui.refereeing import referee_routes
from webui.rows import row_routes

MOST_UPLOAD_MB = 64


def create_app(room: Room) -> Flask:
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)  # Windows' registry may say otherwise, and browsers then refuse them
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_UPLOAD_MB * 1_000_000
    app.jinja_env.globals["symbols"] = symbol_outlines()
    app.register_blueprint(game_routes(room))
    app.register_blueprint(referee_routes(room))
    app.register_blueprint(row_routes(room))
    app.register_blueprint(deck_routes(room))
    app.register_blueprint(rules.routes)

    @app.get("/")
    def dashboard() -> str:
        demos = {name: RULEBOOKS[name].title for name in DEMOS}
        return render_template(
            "dashboard.html", advice=ADVICE, measuring_advice=MEASURING_ADVICE, demos=demos, most_mb=MOST_UPLOAD_MB
        )

    @app.get("/api/state")
    def state() -> Response:
        return jsonify(room.state())

    @app.get("/api/cards/<int:card_id>.jpg")
    def face(card_id: int) -> Response:
        picture = room.table.face(card_id) or abort(404, f"There is no card {card_id}.")
        return Response(picture, mimetype="image/jpeg")

    @app.post("/api/source/<any(camera, demo):kind>")
    def switch_source(kind: str) -> ResponseReturnValue:
        if (game := request.args.get("game")) not in (None, *DEMOS):
            abort(404, f'There is no demo of "{game}". Choose {listed(DEMOS, "or")}.')
        if kind == "demo":
            room.table.show_demo(game)
        else:
            room.table.show_camera()
        return "", 202

    @app.post("/api/source/photo")
    def upload_photo() -> ResponseReturnValue:
        upload = request.files.get("photo") or abort(400, 'Send the photo as the form field "photo".')
        name = upload.filename or "photo"
        try:
            room.table.show_photo(name, upload.read())
        except PhotoError as error:
            abort(400, f"{name}: {error}")
        return "", 202

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> ResponseReturnValue:
        too_large = isinstance(error, RequestEntityTooLarge)
        message = f"The file is larger than {MOST_UPLOAD_MB} MB." if too_large else error.description
        return jsonify(error=message), error.code or 500

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    return app
