"""Answers that several routes give."""

from flask import Response, abort

from referee.core.messages import Message
from tabletop.evidence.replays.replay import Replay
from tabletop.evidence.reports.clips import RulingClip


def jpeg_response(content: object, if_missing: Message) -> Response:
    """Return a picture, or answer 404 where `content` is none."""
    return Response(content, mimetype="image/jpeg") if isinstance(content, bytes) else abort(404, if_missing)


def frame_response(clip: Replay | RulingClip, index: int) -> Response:
    return jpeg_response(index < len(clip.frames) and clip.frames[index].jpeg, Message("No such frame."))
