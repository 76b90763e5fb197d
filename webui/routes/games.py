"""The scorekeeper's routes."""

from collections.abc import Callable

from flask import Blueprint, Response, jsonify, render_template
from msgspec import Struct

from referee.core.game import Setup
from tabletop.decks.store import DeckStore
from tabletop.engine import scoresheet
from tabletop.engine.engine import Engine
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.taps import Sender
from tabletop.storage.entries import MoveData
from tabletop.views.table import game_state
from webui.routes.bodies import Body, read_body
from webui.routes.refusals import refusing


class TapBody(Struct, kw_only=True, forbid_unknown_fields=True):
    """What any command may say of the screen that sends it."""

    screen: str | None = None
    seen: str | None = None

    @property
    def sender(self) -> Sender:
        return Sender("person", self.screen, self.seen)


class _Start(TapBody):
    """A new game."""

    setup: Setup


class _Resume(TapBody):
    """A stored game to put on the table, or None to clear it."""

    id: str | None


class MoveBody(TapBody):
    """A move to play."""

    move: MoveData


class _Overrule(TapBody):
    """An entry to strike out, and the move to put in its place."""

    target: int
    move: MoveData | None = None


def game_routes(engine: Engine, decks: DeckStore) -> Blueprint:
    routes = refusing(Blueprint("games", __name__), lambda: game_state(engine.snapshot))

    def tap(action: str, shape: type[Body], act: Callable[[Scorekeeper, Body], object]) -> None:
        def answer() -> Response:
            body = read_body(shape)
            engine.score(lambda scorekeeper: act(scorekeeper, body))
            return jsonify(game_state(engine.snapshot))

        routes.add_url_rule(f"/api/game/{action}", action, answer, methods=["POST"])

    tap("start", _Start, lambda scorekeeper, body: scorekeeper.start(decks.with_colours(body.setup), body.sender))
    tap("rematch", TapBody, lambda scorekeeper, body: scorekeeper.rematch(body.sender))
    tap("resume", _Resume, lambda scorekeeper, body: scorekeeper.resume(body.id, body.sender))
    tap("move", MoveBody, lambda scorekeeper, body: scorekeeper.play(body.move, body.sender))
    tap("undo", TapBody, lambda scorekeeper, body: scorekeeper.undo(body.sender))
    tap("redo", TapBody, lambda scorekeeper, body: scorekeeper.redo(body.sender))
    tap("overrule", _Overrule, lambda scorekeeper, body: scorekeeper.overrule(body.target, body.move, body.sender))

    @routes.get("/play")
    def page() -> str:
        return render_template("play.html", catalogue=scoresheet.catalogue())

    @routes.get("/api/catalogue")
    def catalogue() -> Response:
        return jsonify(games=scoresheet.catalogue())

    @routes.get("/api/game")
    def game() -> Response:
        return jsonify(game_state(engine.snapshot))

    @routes.get("/api/game/moves")
    def moves() -> Response:
        return jsonify(moves=engine.score(Scorekeeper.moves))

    @routes.get("/api/game/before/<int:number>")
    def before(number: int) -> Response:
        return jsonify(game=engine.score(lambda scorekeeper: scorekeeper.before(number)))

    return routes
