"""Undoing a deletion."""

from flask import Blueprint, Response, jsonify
from flask.typing import ResponseReturnValue

from tabletop.storage.trash import Trash
from tabletop.wording import fields_of


def trash_routes(trash: Trash) -> Blueprint:
    routes = Blueprint("trash", __name__, url_prefix="/api/deleted")

    @routes.get("")
    def deleted() -> Response:
        return jsonify(deleted=[fields_of(each, "id", "what", "summary", "seconds_left") for each in trash.deletions])

    @routes.post("/<deletion_id>/undo")
    def undo(deletion_id: str) -> ResponseReturnValue:
        trash.undo(deletion_id)
        return "", 204

    return routes
