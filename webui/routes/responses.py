"""Answers that several routes give."""

import io

from flask import Response, abort, send_file

from referee.core.messages import Message
from tabletop.evidence.replays.clip import as_webm
from tabletop.evidence.replays.replay import Replay
from tabletop.evidence.reports.clips import RulingClip
from tabletop.storage.camera_settings import CameraSettingsFile


def jpeg_response(content: object, if_missing: Message) -> Response:
    """Return a picture, or answer 404 where `content` is none."""
    return Response(content, mimetype="image/jpeg") if isinstance(content, bytes) else abort(404, if_missing)


def frame_response(clip: Replay | RulingClip, index: int) -> Response:
    return jpeg_response(index < len(clip.frames) and clip.frames[index].jpeg, Message("No such frame."))


def clip_response(replay: Replay, camera: CameraSettingsFile) -> Response:
    """Return a replay as a video to save, or answer 403 where no picture may be stored."""
    if not camera.current.store_pictures:
        abort(403, Message('"Store no pictures" is on, so no clip is saved.'))
    name = f"slap-{replay.info.taken.astimezone():%Y-%m-%d-%H%M%S}.webm"
    return send_file(io.BytesIO(as_webm(replay)), "video/webm", True, name)
