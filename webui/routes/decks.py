"""The routes of the Decks page: teaching, correcting, sharing and printing."""

import io
from dataclasses import replace
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_file
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from referee.core import limits
from referee.core.words import listed
from referee.games.registry import RULEBOOKS
from tabletop.capture.source_manager import PhotoError, SourceManager
from tabletop.decks import file, printing
from tabletop.decks.deck import Deck, DeckError, Picture
from tabletop.decks.store import DeckStore
from tabletop.decks.teaching import Teaching, described
from tabletop.deleting import SoftDeleter
from tabletop.engine.names import name_card
from tabletop.storage.camera_settings import CameraSettingsFile
from webui.routes.bodies import read_body
from webui.routes.refusals import refusing

_NAMED = [name for name, book in RULEBOOKS.items() if book.vocabulary]


class _New(Struct, forbid_unknown_fields=True):
    game: str
    name: str | None = None


class _Change(Struct, forbid_unknown_fields=True):
    name: str | None = None
    colours: tuple[str, ...] | None = None
    in_use: bool = False


class _Label(Struct, forbid_unknown_fields=True):
    label: str


class _Naming(_Label):
    lesson: str
    cards: Annotated[list[int], Meta(min_length=1)]


def deck_routes(
    store: DeckStore, teaching: Teaching, deleter: SoftDeleter, sources: SourceManager, camera: CameraSettingsFile
) -> Blueprint:
    routes = refusing(Blueprint("decks", __name__))

    def listing(deck_id: str) -> dict[str, object]:
        return described(deck_id, store.deck(deck_id), in_use=store.is_in_use(deck_id))

    def answer(deck_id: str) -> Response:
        return jsonify(listing(deck_id))

    def picture_of(deck: Deck, picture_id: str) -> Picture:
        return next((each for each in deck.pictures if each.id == picture_id), None) or abort(
            404, "That picture has gone."
        )

    @routes.get("/decks")
    def page() -> str:
        return render_template("decks.html", books=RULEBOOKS.values(), most_mb=limits.DECK_MB)

    @routes.get("/api/decks")
    def decks() -> Response:
        return jsonify(decks=list(map(listing, reversed(store.decks))), problems=store.problems)

    @routes.post("/api/decks")
    def add() -> ResponseReturnValue:
        if upload := request.files.get("deck"):
            try:
                deck = file.decode(upload.read())
            except DeckError as error:
                abort(400, f"{upload.filename}: {error}.")
        elif (body := read_body(_New)).game in _NAMED:
            deck = Deck(f"My {RULEBOOKS[body.game].title}" if body.name is None else body.name, body.game)
        else:
            abort(422, f"Only {listed(_NAMED)} have cards to teach.")
        return answer(store.add(deck)), 201

    @routes.get("/api/decks/<deck_id>.deck")
    def export(deck_id: str) -> Response:
        deck = store.deck(deck_id)
        name = "".join(letter if letter.isalnum() else "-" for letter in deck.name)
        return send_file(io.BytesIO(file.encode(deck)), "application/octet-stream", True, f"{name}.deck")

    @routes.post("/api/decks/<deck_id>")
    def change(deck_id: str) -> Response:
        body = read_body(_Change)

        def changed(deck: Deck) -> Deck:
            name, colours = deck.name if body.name is None else body.name.strip(), body.colours
            return replace(deck, name=name, colours=deck.colours if colours is None else colours)

        colours = store.deck(deck_id).colours
        store.change(deck_id, changed)
        if body.in_use or body.colours not in (None, colours):  # whoever types colours means to play by them
            store.use(deck_id)
        return answer(deck_id)

    @routes.delete("/api/decks/<deck_id>")
    def remove(deck_id: str) -> ResponseReturnValue:
        deleter.deck(deck_id)
        return "", 204

    @routes.route("/api/decks/<deck_id>/pictures/<picture_id>", methods=["GET", "POST", "DELETE"])
    def picture(deck_id: str, picture_id: str) -> Response:
        old = picture_of(store.deck(deck_id), picture_id)
        if request.method == "POST":
            label = read_body(_Label).label
            store.change(deck_id, lambda deck: deck.with_pictures(Picture(deck.spelt(label), old.content)))
        elif request.method == "DELETE":
            deleter.picture(deck_id, old.id)
        else:
            return Response(old.content, mimetype=f"image/{old.kind}")
        return answer(deck_id)

    @routes.post("/api/decks/<deck_id>/lessons")
    def look(deck_id: str) -> Response:
        if upload := request.files.get("photo"):
            try:
                return jsonify(teaching.look(deck_id, upload.read()))
            except PhotoError as error:
                abort(400, f"{upload.filename}: {error}")
        frame = sources.frame or abort(409, "There is no picture yet. Start the camera, or use a photo.")
        return jsonify(teaching.look(deck_id, frame))

    @routes.post("/api/decks/<deck_id>/pictures")
    def teach(deck_id: str) -> Response:
        body = read_body(_Naming)
        teaching.name(deck_id, body.lesson, body.cards, body.label)
        return answer(deck_id)

    @routes.get("/api/lessons/<lesson_id>.jpg")
    def batch(lesson_id: str) -> Response:
        return Response(teaching.table(lesson_id), mimetype="image/jpeg")

    @routes.get("/api/lessons/<lesson_id>/<int:index>.jpg")
    def pupil(lesson_id: str, index: int) -> Response:
        return Response(teaching.card(lesson_id, index), mimetype="image/jpeg")

    @routes.post("/api/cards/<int:card_id>/name")
    def name(card_id: int) -> ResponseReturnValue:
        name_card(sources.engine, card_id, read_body(_Label).label, store_picture=camera.current.store_pictures)
        return "", 204

    @routes.get("/api/print/<game>.pdf")
    def printed(game: str) -> Response:
        paper = request.args.get("paper", "a4").lower()
        if game not in RULEBOOKS or paper not in printing.PAPERS:
            abort(404, f"Choose {listed(RULEBOOKS, 'or')}, on {listed(printing.PAPERS, 'or')} paper.")
        return send_file(io.BytesIO(printing.pdf(game, paper)), "application/pdf", True, f"tableref-{game}.pdf")

    return routes
