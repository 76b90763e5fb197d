"""The names by which each source's framing is remembered."""

import hashlib
import re

from vision.sources.devices import Device
from vision.sources.streams import stream_name

PHONE, PHOTO, VIDEO, CAMERA = "phone ", "photo ", "video ", "Camera "
"""What their keys begin with."""
HASHED_BYTES = 4_000_000
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
_CHANNEL = re.compile(r"(?<=[?&/_])(?:channel|chn?|cam|camera|stream|subtype|src|profile|monitor)=[A-Za-z0-9-]+")


def camera_key(device: Device) -> str:
    """By its name, or by its number if the system has none for it."""
    return f"{CAMERA}{device.model or device.number}"


def stream_key(url: str) -> str:
    """The same whatever the login: of its parameters, it keeps only those that choose a picture."""
    name = stream_name(_LOGIN.sub("", url, count=1).partition("?")[0])
    return " ".join([name, *_CHANNEL.findall(_LOGIN.sub("", url, count=1))])


def host_of(key: str) -> str:
    """How the keys of all streams from one host begin. A secret in a path changes the rest."""
    return "/".join(key.partition(" ")[0].split("/")[:3])


def file_key(kind: str, content: bytes) -> str:
    """For a `photo` or `video`, by how it begins, since many files have one name."""
    return f"{kind} {hashlib.sha256(content[:HASHED_BYTES]).hexdigest()[:16]}"


def is_live_key(key: str) -> bool:
    """Whether it is a camera's, a phone's or a stream's. Version 1 knew files by their bare names."""
    return key.startswith((CAMERA, PHONE, stream_name(""))) or "://" in key
