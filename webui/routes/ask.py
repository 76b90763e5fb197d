"""The routes of "Ask the referee". A job answers only the phone that began it, or the laptop."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta

from referee.core import limits
from referee.core.messages import Message
from tabletop.capture.source_manager import SourceManager
from tabletop.evidence.replays.replay import Replay
from tabletop.jobs.ask.answer import Answer
from tabletop.jobs.ask.footage import Footage, two_on_table
from tabletop.jobs.ask.questions import Query, answer_to
from tabletop.jobs.ask.queue import Job, JobQueue
from tabletop.storage.camera_settings import CameraSettingsFile
from webui.auth.permissions import current_permission
from webui.languages.choice import current_language
from webui.routes.bodies import RequestBody, read_body
from webui.routes.responses import NO_PICTURE, clip_response, file_response, frame_response


class _FileBody(RequestBody):
    """A file whose pieces are about to be sent."""

    name: Annotated[str, Meta(max_length=255)]
    size: Annotated[int, Meta(ge=0)]


class _TappedBody(RequestBody):
    """Two cards of the live table."""

    cards: tuple[int, int]


def ask_routes(jobs: JobQueue, sources: SourceManager, camera: CameraSettingsFile) -> Blueprint:
    routes = Blueprint("ask", __name__)

    def job_of(job_id: str) -> Job:
        return jobs.get(_asker(), job_id)

    def footage_of(job_id: str) -> Footage:
        return job_of(job_id).footage or abort(404, Message("That has not been read."))

    def replay_of(job_id: str, number: int) -> Replay:
        races = footage_of(job_id).races or ()
        return races[number][1] if number < len(races) else abort(404, Message("The film has no such race."))

    @routes.get("/ask")
    def page() -> str:
        return render_template("ask.html", most_mb=limits.ASKED_FILE_MB)

    @routes.post("/api/ask")
    def begin() -> ResponseReturnValue:
        file = read_body(_FileBody)
        if file.size > limits.ASKED_FILE_MB * 1_000_000:
            too_large = Message(
                "{file} is larger than {mb:,} MB. Trim the film to the moment that matters, and send that.",
                file=file.name,
                mb=limits.ASKED_FILE_MB,
            )
            abort(413, too_large)
        return jsonify(id=jobs.begin(_asker(), file.name, file.size).id), 201

    @routes.post("/api/ask/table")
    def table() -> ResponseReturnValue:
        card_ids = read_body(_TappedBody).cards
        feed = sources.feed
        shown = sources.state()[0]
        if not (feed and shown and (frame := feed.frame)):
            abort(409, NO_PICTURE)
        footage = two_on_table(frame, shown.layout, feed.evidence.faces, card_ids)
        return jsonify(id=jobs.hold(_asker(), footage).id), 201

    @routes.post("/api/ask/<job_id>/pieces/<int:offset>")
    def piece(job_id: str, offset: int) -> ResponseReturnValue:
        jobs.receive(job_of(job_id), offset, request.get_data())
        return "", 204

    @routes.post("/api/ask/<job_id>/close")
    def close(job_id: str) -> ResponseReturnValue:
        jobs.drop(job_of(job_id))
        return "", 204

    @routes.get("/api/ask/<job_id>")
    def state(job_id: str) -> Response:
        job = job_of(job_id)
        if job.status != "done" or not job.footage:
            return jsonify(status=job.status, progress=job.progress, problem=job.problem)
        answer = _answer(job.footage)
        return jsonify(
            **answer.fields,
            status=job.status,
            headline=answer.headline,
            reason=answer.reason,
            has_evidence="evidence" in answer.pictures,
            savable=camera.current.store_pictures,
        )

    @routes.get("/api/ask/<job_id>/<name>.jpg")
    def picture(job_id: str, name: str) -> Response:
        make = _answer(footage_of(job_id)).pictures.get(name) or abort(404, NO_PICTURE)
        return file_response(make(), "image/jpeg", f"tableref-{name}.jpg", save=False)

    @routes.get("/api/ask/<job_id>/races/<int:number>/<int:index>.jpg")
    def frame(job_id: str, number: int, index: int) -> Response:
        return frame_response(replay_of(job_id, number), index)

    @routes.get("/api/ask/<job_id>/races/<int:number>/clip.webm")
    def clip(job_id: str, number: int) -> Response:
        return clip_response(replay_of(job_id, number), camera)

    return routes


def _asker() -> str:
    permission = current_permission()
    if permission.is_host:
        return "host"
    return pairing.id if (pairing := permission.pairing()) else abort(401)


def _answer(footage: Footage) -> Answer:
    try:
        query = msgspec.convert(request.args.to_dict(), Query, strict=False)
    except msgspec.ValidationError as error:
        abort(400, Message("The request cannot be read: {cause}.", cause=error))
    return answer_to(footage, query, current_language().translations)
