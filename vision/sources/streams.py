"""Network cameras. Their addresses often hold a password, so no message or name quotes one whole."""

import re
import urllib.request
from http.client import HTTPException

import cv2

from referee.core.messages import Message, default_name
from vision.sources.captures import arriving_frames, check_size, is_motion_jpeg
from vision.sources.ffmpeg import missing_ffmpeg
from vision.sources.source import Source, SourceError
from vision.sources.stream_times import timed

_TIMEOUT_MS = 4000
_PLAIN_PATH = re.compile(r"(/[A-Za-z0-9._-]{0,15}){0,4}")  # longer words may be keys


def open_stream(url: str) -> Source:
    name = stream_name(url)
    if lack := missing_ffmpeg():
        raise SourceError(Message("{source}: {cause}.", source=name, cause=lack))
    # As parameters: `set` ignores these, and a read then hangs for 30 s.
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _TIMEOUT_MS]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, timeouts)
    if capture.isOpened():
        check_size(name, capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
        # RTSP and containers carry times. A row of bare JPEGs has none, and FFmpeg then counts 25 to the second.
        has_times = url.lower().startswith("rtsp") or not is_motion_jpeg(capture)
        if is_motion_jpeg(capture):
            capture.set(cv2.CAP_PROP_FORMAT, -1)
        arriving = arriving_frames(capture, name, Message("{stream} stopped sending pictures.", stream=name))
        frames = timed(arriving, (lambda: capture.get(cv2.CAP_PROP_POS_MSEC) / 1000) if has_times else None)
        return Source("stream", name, frames, capture.release)
    if url.lower().startswith(("http://", "https://")) and "@" not in url and _is_web_page(url):
        raise SourceError(
            Message("{stream} is a web page, not its stream. The stream's address often ends in /video.", stream=name)
        )
    raise SourceError(
        Message(
            "{stream} gives no video. Check the address, and that the camera is on and on this network.", stream=name
        )
    )


def stream_name(url: str) -> str:
    """Return the address without its secrets. `urlsplit` takes part of a password with / or # in it for the host."""
    scheme, _, address = url.partition("://")
    login, _, address = address.rpartition("@")
    place = re.match(r"([\w.-]*|\[[\w:]*\])(:\d+)?(?=$|[/?#])([^?#]*)", address)
    if not (place and scheme.isalnum()) or "=" in login:  # the @ may then lie within a password in the query
        return default_name("The stream")
    return f"{scheme}://{place[1]}{place[2] or ''}{place[3] if _PLAIN_PATH.fullmatch(place[3]) else '/…'}"


def _is_web_page(url: str) -> bool:
    try:
        with urllib.request.urlopen(url, timeout=2) as answer:
            return bool(answer.headers.get_content_type() == "text/html")
    except (OSError, ValueError, HTTPException):
        return False
