"""Reporting a wrong ruling. The file goes to the host's browser, and nowhere else."""

import io

from flask import Blueprint, Response, abort, jsonify, request, send_file
from flask.typing import ResponseReturnValue

from tabletop.capture.feed import Feed
from tabletop.evidence.reports.clips import RulingClip
from tabletop.evidence.reports.file import encode
from tabletop.evidence.reports.making import report_of
from tabletop.views.table import Room
from webui.routes.refusals import refusing
from webui.routes.stills import still_of

_LONGEST_NOTE = 2000


def report_routes(room: Room) -> Blueprint:
    routes = refusing(Blueprint("reports", __name__, url_prefix="/api/reports"))

    def feed() -> Feed:
        if not room.desk.camera.current.store_pictures:
            abort(403, '"Store no pictures" is on, so no report is saved. It is under Set-up, Privacy.')
        return room.table.feed or abort(409, "A report needs a moving picture. Start the camera first.")

    def exhibit(exhibit_id: str) -> RulingClip:
        return feed().umpire.desk.exhibits.find(exhibit_id) or abort(404, "That clip has gone.")

    def described(offered: RulingClip) -> dict[str, object]:
        report = report_of(offered, feed())
        return {
            "id": offered.id,
            "ruling": offered.ruling,
            "taken": offered.taken.isoformat(),
            "times_ms": report.cover.times_ms,
            "bytes": sum(len(still.held) for still in offered.stills),
            "players": report.game.heading.setup.players if report.game else (),
            "entries": len(report.game.entries) if report.game else 0,
            "taught": len(report.deck.pictures) if report.deck else 0,
        }

    @routes.post("")
    def offer() -> Response:
        umpire = feed().umpire
        just_now = umpire.exhibit() or abort(409, "A report needs a moving picture. Start the camera first.")
        return jsonify(reports=[described(each) for each in umpire.desk.exhibits.offer(just_now)])

    @routes.delete("")
    def withdraw() -> ResponseReturnValue:
        (watching.desk if (watching := room.table.umpire) else room.desk).exhibits.withdraw()
        return "", 204

    @routes.get("/<exhibit_id>/<int:index>.jpg")
    def frame(exhibit_id: str, index: int) -> Response:
        return still_of(exhibit(exhibit_id), index)

    @routes.get("/<exhibit_id>.zip")
    def save(exhibit_id: str) -> Response:
        if len(note := request.args.get("note", "")) > _LONGEST_NOTE:
            abort(400, f"The note can have {_LONGEST_NOTE:,} letters at most.")
        report = report_of(exhibit(exhibit_id), feed(), note)
        return send_file(io.BytesIO(encode(report)), "application/zip", True, report.file_name)

    return routes
