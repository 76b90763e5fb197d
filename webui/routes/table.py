"""The live table's pages and routes."""

from flask import Blueprint, Response, abort, jsonify, render_template

from referee.core import limits
from referee.games.registry import RULEBOOKS
from tabletop.advice import ADVICE, CAMOUFLAGE_ADVICE, MEASURING_ADVICE
from tabletop.capture.source_manager import DEMOS, SourceManager
from tabletop.views.table import TableView


def table_routes(table: TableView, sources: SourceManager) -> Blueprint:
    routes = Blueprint("table", __name__)

    @routes.get("/")
    def page() -> str:
        demos = {name: RULEBOOKS[name].title for name in DEMOS}
        return render_template(
            "dashboard.html",
            advice=ADVICE,
            camouflage_advice=CAMOUFLAGE_ADVICE,
            measuring_advice=MEASURING_ADVICE,
            demos=demos,
            most_mb=limits.UPLOAD_MB,
        )

    @routes.get("/screen")
    def screen() -> str:
        return render_template("screen.html", measuring_advice=MEASURING_ADVICE)

    @routes.get("/api/state")
    def state() -> Response:
        return jsonify(table.state())

    @routes.get("/api/picture.jpg")
    def picture() -> Response:
        return Response(sources.picture() or abort(404, "There is no picture."), mimetype="image/jpeg")

    @routes.get("/api/cards/<int:card_id>.jpg")
    def face(card_id: int) -> Response:
        return Response(sources.face(card_id) or abort(404, f"There is no card {card_id}."), mimetype="image/jpeg")

    return routes
