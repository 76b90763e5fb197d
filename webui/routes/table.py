"""The live table's pages and routes."""

from flask import Blueprint, Response, render_template

from referee.core.messages import Message
from referee.games.registry import RULEBOOKS
from tabletop.advice import CAMOUFLAGE_ADVICE
from tabletop.capture.source_manager import DEMOS, SourceManager
from tabletop.views.table import TableView
from webui.routes.responses import jpeg_response


def table_routes(table: TableView, sources: SourceManager) -> Blueprint:
    routes = Blueprint("table", __name__)
    routes.add_url_rule("/api/state", "state", table.state)

    @routes.get("/")
    def page() -> str:
        demos = {name: RULEBOOKS[name].title for name in DEMOS}
        return render_template("dashboard.html", camouflage_advice=CAMOUFLAGE_ADVICE, demos=demos)

    @routes.get("/screen")
    def screen() -> str:
        return render_template("screen.html")

    @routes.get("/api/picture.jpg")
    def picture() -> Response:
        return jpeg_response(sources.picture())

    @routes.get("/api/cards/<int:card_id>.jpg")
    def face(card_id: int) -> Response:
        return jpeg_response(sources.face(card_id), Message("There is no card {id}.", id=card_id))

    return routes
