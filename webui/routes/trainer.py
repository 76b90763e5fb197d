"""The trainer's pages and routes."""

from collections import Counter
from contextlib import suppress

from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import to_builtins

from referee.core import limits
from referee.core.coaching import current_step
from referee.core.messages import Message
from referee.games.registry import DRILLED, RULEBOOKS
from referee.observation.colours import Colour
from tabletop.deleting import SoftDeleter
from tabletop.engine.engine import Engine
from tabletop.storage.database import StoreError
from tabletop.trainer import progress, views
from tabletop.trainer.garden import PRESENTS, garden_picture
from tabletop.trainer.hatching import hatched
from tabletop.trainer.next_drill import next_drill
from tabletop.trainer.packs import Pack
from tabletop.trainer.profile_store import AVATAR_NAMES, ProfileStore, avatar_picture
from tabletop.trainer.profiles import DrillPlace
from tabletop.trainer.rounds import AskedQuestion, Round
from tabletop.trainer.trainer import Trainer
from webui.routes.bodies import RequestBody, read_body, read_file
from webui.routes.responses import file_response, jpeg_response

_OUR_ART = {"Cache-Control": "max-age=3600"}


class _NewChild(RequestBody):
    """A profile to add."""

    picture: str
    name: str = ""


class _ChildChanges(RequestBody):
    """What to change in a profile."""

    name: str | None = None
    colour_blind: bool | None = None


class _Ownership(RequestBody):
    """Whether the family has each of some games."""

    owned: dict[str, bool]


class _NewRound(RequestBody):
    """A round to start."""

    child: str
    drill: str
    place: DrillPlace = "screen"


class _RoundTap(RequestBody):
    """A tap, with the number of the question that it was meant for."""

    question: int
    option: str = ""


def training_routes(engine: Engine, trainer: Trainer, profiles: ProfileStore, deleter: SoftDeleter) -> Blueprint:
    routes = Blueprint("training", __name__)

    def asked(round_id: str, number: int) -> AskedQuestion:
        found = trainer.round(round_id).asked
        return found if found and found.number == number else abort(404, Message("That question has passed."))

    def rename(child_id: str, name: str) -> None:
        """Rename a child, who keeps the wins of their old name unless another child has that too."""
        old, _ = profiles.profile(child_id)
        profiles.rename(child_id, name)
        names = {child.id: child.name for child, _ in profiles.children()}
        if old.name not in names.values():
            with suppress(StoreError):  # a damaged journal is told of where games are played
                engine.score(lambda each: each.standings().merge(old.name, names[child_id]))

    @routes.get("/train")
    def page() -> str:
        return render_template(
            "train.html",
            catalogue=views.catalogue(),
            pictures=AVATAR_NAMES,
            presents=PRESENTS,
            most_mb=limits.UPLOAD_MB,
        )

    @routes.get("/train/progress")
    def progress_page() -> str:
        return render_template("progress.html", catalogue=views.catalogue(), most_mb=limits.EXPORT_MB)

    @routes.get("/api/children")
    def children() -> Response:
        return jsonify(children=[to_builtins(child) | {"stars": stars} for child, stars in profiles.children()])

    @routes.post("/api/children")
    def add() -> ResponseReturnValue:
        body = read_body(_NewChild)
        return to_builtins(profiles.add(body.picture, body.name)) | {"stars": 0}, 201

    @routes.post("/api/children/import")
    def import_profile() -> Response:
        _, content = read_file("profile")
        return jsonify(profiles.import_profile(content))

    @routes.post("/api/children/<child_id>")
    def change(child_id: str) -> ResponseReturnValue:
        body = read_body(_ChildChanges)
        if body.name is None and body.colour_blind is None:
            abort(400, Message('Send a "name" or "colour_blind".'))
        if body.name is not None:
            rename(child_id, body.name)
        if body.colour_blind is not None:
            profiles.set_colour_blind(child_id, colour_blind=body.colour_blind)
        return "", 204

    @routes.delete("/api/children/<child_id>")
    def delete(child_id: str) -> ResponseReturnValue:
        deleter.profile(child_id)
        return "", 204

    @routes.get("/api/children/<child_id>.json")
    def export(child_id: str) -> Response:
        return file_response(profiles.exported(child_id), "application/json", f"tableref-profile-{child_id}.json")

    @routes.get("/api/children/<child_id>/progress")
    def report(child_id: str) -> ResponseReturnValue:
        _, records = profiles.profile(child_id)
        return progress.report(records, request.args.get("drill") or None, profiles.now().astimezone().date())

    @routes.get("/api/trainer/games")
    def owned_games() -> Response:
        return jsonify(games=trainer.games())

    @routes.post("/api/trainer/games")
    def own() -> Response:
        trainer.owned.say(read_body(_Ownership).owned)
        return owned_games()

    @routes.get("/api/trainer/next/<child_id>")
    def suggest(child_id: str) -> Response:
        """Return the family's games, and which drill of them the child should play next."""
        _, records = profiles.profile(child_id)
        games = trainer.games()
        return jsonify(games=games, drill=next_drill(records, games).name if games else None)

    @routes.get("/api/garden/<name>.svg")
    def garden(name: str) -> Response:
        return Response(garden_picture(name), mimetype="image/svg+xml", headers=_OUR_ART)

    @routes.get("/api/avatars/<name>/<int:ground>.jpg")
    def avatar(name: str, ground: int) -> Response:
        return Response(avatar_picture(name, ground), mimetype="image/jpeg", headers=_OUR_ART)

    @routes.get(f"/api/drills/<any{tuple(DRILLED)}:game>/<design>.jpg")
    def our_card(game: str, design: str) -> Response:
        pack = trainer.pack(game)
        return Response(_picture(pack, design), mimetype="image/jpeg", headers=_OUR_ART if pack.is_drawn else None)

    @routes.post("/api/rounds")
    def start() -> ResponseReturnValue:
        body = read_body(_NewRound)
        return views.round_state(trainer.start(body.child, body.drill, body.place)), 201

    @routes.get("/api/rounds/<round_id>")
    def state(round_id: str) -> ResponseReturnValue:
        trainer.keep_alive(round_id)
        return views.round_state(trainer.round(round_id))

    @routes.post("/api/rounds/<round_id>/<any(pick, hint, next):action>")
    def act(round_id: str, action: str) -> ResponseReturnValue:
        """Apply a tap. One that was meant for an earlier question does nothing."""
        tap = read_body(_RoundTap)

        def tapped(current: Round) -> Round:
            if not current.asked or current.asked.number != tap.question:
                return current
            if action == "pick":
                return current.pick(tap.option)
            return current.hint() if action == "hint" else current.go_on()

        return views.round_state(trainer.run(round_id, tapped))

    @routes.post("/api/rounds/<round_id>/stop")
    def stop(round_id: str) -> ResponseReturnValue:
        trainer.stop(round_id)
        return "", 204

    @routes.get("/api/rounds/<round_id>/<int:number>/cards/<key>.jpg")
    def table_card(round_id: str, number: int, key: str) -> Response:
        return jpeg_response(_picture(asked(round_id, number).pack, key))

    @routes.get("/api/coach")
    def coach() -> Response:
        """Return the steps of a guided game for the game on the table, and which is due after `?passed=` of them."""
        snapshot = engine.snapshot
        position = snapshot.position or abort(409, Message("No game is on the table. Start one first."))
        made = Counter(key for played in position.moves() for key in (played.move["kind"], played.ruling.clause))
        steps = RULEBOOKS[position.game.setup.game].coach(position.game, made)
        current = current_step(steps, request.args.get("passed", 0, type=int))
        return jsonify(steps=steps, current=current, mode=snapshot.mode)

    return routes


def _picture(pack: Pack, key: str) -> bytes:
    """Return a card's JPEG: with `?colour=` of that ink alone, and with `?hatched=` with that ink striped."""
    colour = request.args.get("colour")
    try:
        if ink := request.args.get("hatched"):
            return hatched(pack, key, Colour(ink))
        return pack.picture(key, Colour(colour) if colour else None)
    except (KeyError, ValueError):
        abort(404, Message("There is no such card."))
