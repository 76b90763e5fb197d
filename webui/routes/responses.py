"""Answers that several routes give."""

import io

from flask import Response, abort, send_file

from referee.core.messages import Message
from tabletop.evidence.replays.clip import as_webm
from tabletop.evidence.replays.replay import Replay
from tabletop.evidence.reports.clips import RulingClip
from tabletop.storage.camera_settings import CameraSettingsFile

NO_PICTURE = Message("There is no picture.")


def jpeg_response(content: object, if_missing: Message = NO_PICTURE) -> Response:
    """Return a picture, or answer 404 where `content` is none."""
    return Response(content, mimetype="image/jpeg") if isinstance(content, bytes) else abort(404, if_missing)


def file_response(content: bytes, mimetype: str, name: str, *, save: bool = True) -> Response:
    """Return a file to `save` under that name, or else to show."""
    response = send_file(io.BytesIO(content), mimetype, save, name)
    response.headers["Cache-Control"] = "no-store"  # Flask's own would let the browser keep a copy on its disk
    return response


def frame_response(clip: Replay | RulingClip, index: int) -> Response:
    return jpeg_response(index < len(clip.frames) and clip.frames[index].jpeg, Message("No such frame."))


def clip_response(replay: Replay, camera: CameraSettingsFile) -> Response:
    """Return a replay as a video to save, or answer 403 where no picture may be stored."""
    if not camera.current.store_pictures:
        abort(403, Message('"Store no pictures" is on, so no clip is saved.'))
    return file_response(as_webm(replay), "video/webm", f"slap-{replay.info.taken.astimezone():%Y-%m-%d-%H%M%S}.webm")
