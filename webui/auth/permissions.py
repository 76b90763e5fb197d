"""What a paired phone or screen may do. Anything that is not listed here is for the host alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from flask import abort, request

from referee.core.messages import Message
from tabletop.storage.pairings import Pairing, Role

COOKIE = "__Host-tableref"
PERMISSION = "tableref.permission"
"""Its key in the ASGI scope."""
HOME: dict[Role, str] = {"camera": "/camera", "player": "/remote", "screen": "/screen"}

_EVERYONE = {"static", "phones.join", "camera.privacy", "camera.off"}
_EVERYONE |= {f"ask.{name}" for name in ("page", "begin", "piece", "close", "state", "picture", "frame", "clip")}
_ROUTES_AT_THE_TABLE = (
    ("table", "page", "screen", "state", "picture", "face"),
    ("ask", "table"),
    ("rules", "page"),
    ("decks", "name", "propose"),
    ("games", "page", "catalogue", "game", "moves", "before"),
    ("games", "start", "rematch", "resume", "move", "pick", "undo", "redo", "overrule"),
    ("history", "page", "games", "wins", "story", "export", "export_all", "storage"),
    ("referee", "settings", "seats", "call", "answer", "part", "unpart", "move", "undo", "tally", "mark"),
    ("replays", "who_was_first", "recent", "disputes", "info", "frame", "faces", "clip", "stills", "still"),
    ("training", "page", "children", "add", "avatar", "our_card", "coach"),
    ("training", "owned_games", "own", "suggest", "garden"),
    ("training", "start", "state", "act", "stop", "table_card"),
    ("row", "challenge", "card", "colour", "verdict", "printed", "picture", "colour_aid"),
    ("phones", "remote", "remote_state", "pick_player"),
)
"""A blueprint, and then its routes."""
_AT_THE_TABLE = {f"{blueprint}.{name}" for blueprint, *names in _ROUTES_AT_THE_TABLE for name in names}
_AT_THE_TABLE |= _EVERYONE | {"/api/live", "/api/live/game", "/api/live/remote"}
ALLOWED: dict[Role, set[str]] = {
    "camera": _EVERYONE | {"phones.camera", "phones.frames"},
    "player": _AT_THE_TABLE,
    "screen": _AT_THE_TABLE,
}
"""Flask's endpoints, and the sockets' paths."""


@dataclass(frozen=True)
class Permission:
    """Who asks. The gate gives one to every request from the LAN."""

    pairing: Callable[[], Pairing | None]
    """As of now, since the host may revoke it at any moment."""
    is_host: bool = False

    def admits(self, endpoint: str) -> bool:
        return self.is_host or endpoint in (ALLOWED[pairing.role] if (pairing := self.pairing()) else ("phones.join",))


def permission_in(scope: Mapping[str, Any]) -> Permission:
    return scope.get(PERMISSION) or Permission(lambda: None, is_host=True)


def current_permission() -> Permission:
    """Return that of the request that Flask is answering."""
    return permission_in(request.environ.get("asgi.scope", {}))


def check_permission() -> None:
    if request.endpoint and not current_permission().admits(request.endpoint):
        abort(403, Message("Only the laptop that runs tableref may do that."))
