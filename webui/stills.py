"""Serves one frame of a clip."""

from flask import Response, abort

from tabletop.replays.replay import Replay
from tabletop.reports.exhibits import Exhibit


def still_of(clip: Replay | Exhibit, index: int) -> Response:
    if index >= len(clip.stills):
        abort(404, "No such frame.")
    return Response(clip.stills[index].jpeg, mimetype="image/jpeg")
