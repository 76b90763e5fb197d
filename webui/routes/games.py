"""The scorekeeper's routes."""

from typing import Annotated

from flask import Blueprint, Response, jsonify, render_template
from msgspec import Meta

from referee.core.game import Setup
from tabletop.decks.store import DeckStore
from tabletop.engine import scoresheet
from tabletop.engine.engine import Engine
from tabletop.engine.scorekeeper import Handicap, Scorekeeper
from tabletop.engine.taps import Sender
from tabletop.storage.entries import MoveData
from tabletop.trainer.profile_store import AVATAR_NAMES
from tabletop.views.table import game_state
from webui.routes.bodies import RequestBody
from webui.routes.commands import CommandRoutes


class TapBody(RequestBody, kw_only=True):
    """What any command may say of the screen that sends it."""

    screen: str | None = None
    seen: str | None = None

    @property
    def sender(self) -> Sender:
        return Sender("person", self.screen, self.seen)


class _Start(TapBody):
    """A new game."""

    setup: Setup


class _Rematch(TapBody):
    """The same players again."""

    handicap: Handicap = "winners"


class _Pick(TapBody):
    """One player's part of a move."""

    player: str
    value: Annotated[str, Meta(max_length=80)]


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
    routes = Blueprint("games", __name__)

    @routes.get("/api/game")
    def game() -> Response:
        return jsonify(game_state(engine.snapshot))

    tap = CommandRoutes(routes, engine.score, game).add
    tap("/api/game/start", _Start, lambda keeper, body: keeper.start(decks.with_colours(body.setup), body.sender))
    tap("/api/game/rematch", _Rematch, lambda keeper, body: keeper.rematch(body.sender, body.handicap))
    tap("/api/game/resume", _Resume, lambda keeper, body: keeper.resume(body.id, body.sender))
    tap("/api/game/move", MoveBody, lambda keeper, body: keeper.play(body.move, body.sender))
    tap("/api/game/pick", _Pick, lambda keeper, body: keeper.pick(body.player, body.value, body.sender))
    tap("/api/game/undo", TapBody, lambda keeper, body: keeper.undo(body.sender))
    tap("/api/game/redo", TapBody, lambda keeper, body: keeper.redo(body.sender))
    tap("/api/game/overrule", _Overrule, lambda keeper, body: keeper.overrule(body.target, body.move, body.sender))

    @routes.get("/play")
    def page() -> str:
        return render_template("play.html", catalogue=scoresheet.catalogue(), pictures=AVATAR_NAMES)

    @routes.get("/api/catalogue")
    def catalogue() -> Response:
        return jsonify(games=scoresheet.catalogue())

    @routes.get("/api/game/moves")
    def moves() -> Response:
        return jsonify(moves=engine.score(Scorekeeper.moves))

    @routes.get("/api/game/before/<int:number>")
    def before(number: int) -> Response:
        return jsonify(game=engine.score(lambda scorekeeper: scorekeeper.before(number)))

    return routes
