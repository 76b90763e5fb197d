"""Undoing a deletion."""

from flask import Blueprint, Response, jsonify
from flask.typing import ResponseReturnValue

from tabletop.storage.trash import Trash


def trash_routes(trash: Trash) -> Blueprint:
    routes = Blueprint("trash", __name__, url_prefix="/api/deleted")

    @routes.get("")
    def deleted() -> Response:
        listed = [{"id": each.id, "what": each.what, "seconds_left": each.seconds_left} for each in trash.deletions]
        return jsonify(deleted=listed)

    @routes.post("/<deletion_id>/undo")
    def undo(deletion_id: str) -> ResponseReturnValue:
        trash.undo(deletion_id)
        return "", 204

    return routes
