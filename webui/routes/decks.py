"""The routes of the Decks page: teaching, correcting, sharing and printing."""

from dataclasses import replace
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta

from referee.core import limits
from referee.core.messages import Message, all_of, any_of
from referee.core.names import visible_name
from referee.games.registry import RULEBOOKS
from tabletop.capture.source_manager import SourceManager
from tabletop.decks import file, printing
from tabletop.decks.deck import Deck, DeckError, usual_name
from tabletop.decks.store import DeckStore
from tabletop.decks.teaching import Teaching
from tabletop.deleting import SoftDeleter
from tabletop.engine.names import name_card, propose_name
from tabletop.storage.camera_settings import CameraSettingsFile
from webui.routes.bodies import RequestBody, read_body, take_photo
from webui.routes.responses import file_response, jpeg_response

_NAMED = [name for name, book in RULEBOOKS.items() if book.vocabulary]


class _NewDeck(RequestBody):
    """An empty deck to add."""

    game: str
    name: str | None = None


class _DeckChange(RequestBody):
    """What to change of a deck."""

    name: str | None = None
    colours: tuple[str, ...] | None = None
    in_use: bool = False


class _CardName(RequestBody):
    """A card's name, as it was typed."""

    label: str


class _GroupName(_CardName):
    """A name for some cards of a batch."""

    cards: Annotated[list[int], Meta(min_length=1)]


class _BatchName(_GroupName):
    """The same, with the batch's id."""

    lesson: str


class _BatchNames(RequestBody):
    """Names for several of a batch's groups at once."""

    names: Annotated[list[_GroupName], Meta(min_length=1, max_length=limits.CARDS_IN_VIEW)]


def deck_routes(
    store: DeckStore, teaching: Teaching, deleter: SoftDeleter, sources: SourceManager, camera: CameraSettingsFile
) -> Blueprint:
    routes = Blueprint("decks", __name__)

    def described(deck_id: str) -> dict[str, object]:
        """Return a deck as JSON. Programs rely on these fields: add, but never change."""
        deck = store.deck(deck_id)
        vocabulary = deck.vocabulary
        return {
            "id": deck_id,
            "name": deck.title,
            "game": deck.game,
            "in_use": store.is_in_use(deck_id),
            "whole": deck.is_whole,
            "colours": deck.colours,
            "traits": vocabulary.traits if vocabulary else [],
            "others": vocabulary.others if vocabulary else [],
            "pictures": [{"id": picture.id, "label": deck.spelt(picture.label)} for picture in deck.pictures],
        }

    @routes.get("/decks")
    def page() -> str:
        return render_template("decks.html", books=RULEBOOKS.values(), most_mb=limits.DECK_MB)

    @routes.get("/api/decks")
    def decks() -> Response:
        listed = list(map(described, reversed(store.decks)))
        return jsonify(decks=listed, problems=store.problems, teachable=_NAMED, most_mb=limits.DECK_MB)

    @routes.post("/api/decks")
    def add() -> ResponseReturnValue:
        if upload := request.files.get("deck"):
            try:
                deck = file.decode(upload.read())
            except DeckError as error:
                abort(400, Message("{file}: {cause}.", file=upload.filename, cause=error))
        elif (body := read_body(_NewDeck)).game in _NAMED:
            deck = Deck(str(usual_name(body.game)) if body.name is None else visible_name(body.name), body.game)
        else:
            abort(422, Message("Only {games} have cards to teach.", games=all_of(_NAMED)))
        return described(store.add(deck)), 201

    @routes.get("/api/decks/<deck_id>.deck")
    def export(deck_id: str) -> Response:
        deck = store.deck(deck_id)
        name = "".join(letter if letter.isalnum() else "-" for letter in deck.name)
        return file_response(file.encode(deck), "application/octet-stream", f"{name}.deck")

    @routes.post("/api/decks/<deck_id>")
    def change(deck_id: str) -> ResponseReturnValue:
        body = read_body(_DeckChange)

        def changed(deck: Deck) -> Deck:
            name = deck.name if body.name is None else visible_name(body.name)
            return replace(deck, name=name, colours=deck.colours if body.colours is None else body.colours)

        colours = store.deck(deck_id).colours
        store.change(deck_id, changed)
        if body.in_use or body.colours not in (None, colours):  # whoever types colours means to play by them
            store.use(deck_id)
        return described(deck_id)

    @routes.delete("/api/decks/<deck_id>")
    def remove(deck_id: str) -> ResponseReturnValue:
        deleter.deck(deck_id)
        return "", 204

    @routes.route("/api/decks/<deck_id>/pictures/<picture_id>", methods=["GET", "POST", "DELETE"])
    def picture(deck_id: str, picture_id: str) -> ResponseReturnValue:
        found = (each for each in store.deck(deck_id).pictures if each.id == picture_id)
        old = next(found, None) or abort(404, Message("That picture has gone."))
        if request.method == "POST":
            deleter.card_name(deck_id, old, read_body(_CardName).label)
        elif request.method == "DELETE":
            deleter.picture(deck_id, old.id)
        else:
            return Response(old.content, mimetype=f"image/{old.kind}")
        return described(deck_id)

    @routes.post("/api/decks/<deck_id>/lessons")
    def add_batch(deck_id: str) -> ResponseReturnValue:
        if request.files.get("photo"):
            return take_photo(lambda _, content: teaching.add_batch(deck_id, content))
        frame = sources.frame or abort(409, Message("There is no picture yet. Start the camera, or use a photo."))
        return teaching.add_batch(deck_id, frame)

    @routes.post("/api/decks/<deck_id>/pictures")
    def teach(deck_id: str) -> ResponseReturnValue:
        body = read_body(_BatchName)
        teaching.name(deck_id, body.lesson, [(body.cards, body.label)])
        return described(deck_id)

    @routes.post("/api/decks/<deck_id>/lessons/<batch_id>")
    def teach_batch(deck_id: str, batch_id: str) -> Response:
        groups = teaching.name(deck_id, batch_id, [(each.cards, each.label) for each in read_body(_BatchNames).names])
        return jsonify(deck=described(deck_id), groups=groups)

    @routes.get("/api/lessons/<batch_id>.jpg")
    def batch(batch_id: str) -> Response:
        return jpeg_response(teaching.kept(batch_id).jpeg)

    @routes.get("/api/lessons/<batch_id>/<int:index>.jpg")
    def batch_card(batch_id: str, index: int) -> Response:
        (card,) = teaching.kept(batch_id).batch.pictures([index], "")
        return jpeg_response(card.content)

    @routes.get("/api/cards/<int:card_id>/name")
    def propose(card_id: int) -> Response:
        return jsonify(proposed=propose_name(sources.engine, card_id))

    @routes.post("/api/cards/<int:card_id>/name")
    def name(card_id: int) -> ResponseReturnValue:
        label = read_body(_CardName).label
        name_card(sources.engine, card_id, label, may_store=lambda: camera.current.store_pictures)
        return "", 204

    @routes.get("/api/print/<game>.pdf")
    def printed(game: str) -> Response:
        paper = request.args.get("paper", "a4").lower()
        if game not in RULEBOOKS or paper not in printing.PAPERS:
            abort(
                404,
                Message("Choose {games}, on {papers} paper.", games=any_of(RULEBOOKS), papers=any_of(printing.PAPERS)),
            )
        return file_response(printing.pdf(game, paper), "application/pdf", f"tableref-{game}.pdf")

    return routes
