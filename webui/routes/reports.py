"""Reporting a wrong ruling. The file goes to the host's browser, and nowhere else."""

from flask import Blueprint, Response, abort, jsonify, request
from flask.typing import ResponseReturnValue

from referee.core.messages import Message
from tabletop.capture.feed import Feed
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.engine import Engine
from tabletop.engine.reports import report_of
from tabletop.evidence.reports.clips import RulingClip
from tabletop.evidence.reports.file import Report, encode
from tabletop.storage.camera_settings import CameraSettingsFile
from webui.routes.responses import file_response, frame_response

_LONGEST_NOTE = 2000  # letters
_NOT_FILMING = Message("A report needs a moving picture. Start the camera first.")


def report_routes(family: Engine, sources: SourceManager, camera: CameraSettingsFile) -> Blueprint:
    routes = Blueprint("reports", __name__, url_prefix="/api/reports")

    def feed() -> Feed:
        if not camera.current.store_pictures:
            abort(403, Message('"Store no pictures" is on, so no report is saved. It is under Set-up, Privacy.'))
        return sources.feed or abort(409, _NOT_FILMING)

    def clip(clip_id: str) -> RulingClip:
        return feed().engine.run(lambda referee: referee.clips.find(clip_id)) or abort(
            404, Message("That clip has gone.")
        )

    def report(of: RulingClip, note: str = "") -> Report:
        shown = feed()
        return shown.engine.run(lambda referee: report_of(referee, of, shown.source.kind, shown.framing, note))

    def described(offered: RulingClip) -> dict[str, object]:
        made = report(offered)
        return {
            "id": offered.id,
            "ruling": offered.ruling,
            "taken": offered.taken.isoformat(),
            "times_ms": made.info.times_ms,
            "bytes": sum(len(frame.data) for frame in offered.frames),
            "players": made.game.heading.setup.players if made.game else (),
            "entries": len(made.game.entries) if made.game else 0,
            "taught": len(made.deck.pictures) if made.deck else 0,
        }

    @routes.post("")
    def offer() -> Response:
        offered = feed().engine.run(lambda referee: (now := referee.clip()) and referee.clips.offer(now))
        clips = offered or abort(409, _NOT_FILMING)
        return jsonify(id=clips[-1].id, reports=list(map(described, clips)))

    @routes.delete("")
    @routes.delete("/<offer_id>")
    def withdraw(offer_id: str | None = None) -> ResponseReturnValue:
        (sources.engine or family).run(lambda referee: referee.clips.withdraw(offer_id))
        return "", 204

    @routes.get("/<clip_id>/<int:index>.jpg")
    def frame(clip_id: str, index: int) -> Response:
        return frame_response(clip(clip_id), index)

    @routes.get("/<clip_id>.zip")
    def save(clip_id: str) -> Response:
        if len(note := request.args.get("note", "")) > _LONGEST_NOTE:
            abort(400, Message("The note can have {most:,} letters at most.", most=_LONGEST_NOTE))
        made = report(clip(clip_id), note)
        return file_response(encode(made), "application/zip", made.file_name)

    return routes
