"""Serves one frame of a clip."""

from flask import Response, abort

from tabletop.evidence.replays.replay import Replay
from tabletop.evidence.reports.clips import RulingClip


def frame_response(clip: Replay | RulingClip, index: int) -> Response:
    if index >= len(clip.frames):
        abort(404, "No such frame.")
    return Response(clip.frames[index].jpeg, mimetype="image/jpeg")
