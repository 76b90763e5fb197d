"""The names by which each source's framing is remembered."""

import hashlib
import re

from vision.sources.devices import Device
from vision.sources.streams import stream_name

# What their keys begin with.
PHONE = "phone "
PHOTO = "photo "
CAMERA = "Camera "
HASHED_BYTES = 4_000_000  # more tells apart films that begin alike, and is slower to open one
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
_CHANNEL = re.compile(r"(?<=[?&/_])(?:channel|chn?|cam|camera|stream|subtype|src|profile|monitor)=[A-Za-z0-9-]+")


def camera_key(device: Device) -> str:
    """Return a key by its name, or by its number if the system has none for it."""
    return f"{CAMERA}{device.model or device.number}"


def stream_key(url: str) -> str:
    """Return a key that is the same whatever the login. Of the parameters, it keeps those that choose a picture."""
    url = _LOGIN.sub("", url, count=1)
    return " ".join([stream_name(url.partition("?")[0]), *_CHANNEL.findall(url)])


def host_of(key: str) -> str:
    """Return how the keys of all streams from one host begin. A secret in a path changes the rest."""
    return "/".join(key.partition(" ")[0].split("/")[:3])


def file_key(kind: str, content: bytes) -> str:
    """Return the key of a `photo` or `video` by how its content begins, since many files have one name."""
    return f"{kind} {hashlib.sha256(content[:HASHED_BYTES]).hexdigest()[:16]}"


def is_live_key(key: str) -> bool:
    """Return whether it is a camera's, a phone's or a stream's. Version 1 knew files by their bare names."""
    return key.startswith((CAMERA, PHONE, stream_name(""))) or "://" in key
