"""What a pairing may do. Anything that is not listed here is for the host alone."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import abort, request

from tabletop.storage.pairings import Pairing, Role

COOKIE = "__Host-tableref"
PERMISSION = "tableref.pass"
HOME: dict[Role, str] = {"camera": "/camera", "player": "/remote", "screen": "/screen"}

_EVERYONE = {"static", "phones.join", "camera.privacy", "camera.off"}
_AT_THE_TABLE = {
    *("table.page", "table.screen", "table.state", "table.picture", "table.face", "rules.page", "decks.name"),
    *(f"games.{name}" for name in ("page", "catalogue", "game", "moves", "before")),
    *(f"games.{name}" for name in ("start", "rematch", "resume", "move", "undo", "redo", "overrule")),
    *(f"history.{name}" for name in ("page", "games", "wins", "story", "export", "export_all", "storage")),
    *(f"referee.{name}" for name in ("settings", "seats", "call_players", "answer", "part", "move", "undo")),
    *(f"replays.{name}" for name in ("who_was_first", "recent", "disputes", "info", "frame", "faces", "clip")),
    *(f"training.{name}" for name in ("page", "children", "add", "avatar", "our_card", "coach")),
    *(f"training.{name}" for name in ("start", "state", "act", "stop", "table_card", "glow")),
    *(f"row.{name}" for name in ("challenge", "card", "colour", "verdict", "printed", "picture")),
    *("phones.remote", "phones.remote_state", "phones.pick_player"),
    *("/api/live", "/api/live/game", "/api/live/remote"),
}
ALLOWED: dict[Role, set[str]] = {
    "camera": _EVERYONE | {"phones.camera", "phones.frames"},
    "player": _EVERYONE | _AT_THE_TABLE,
    "screen": _EVERYONE | _AT_THE_TABLE,
}
"""Flask's endpoints, and the sockets' paths."""


@dataclass(frozen=True)
class Permission:
    """It comes with every request from the LAN."""

    pairing: Callable[[], Pairing | None]
    """As of now, since the host may revoke it at any moment."""

    def admits(self, endpoint: str | None) -> bool:
        return endpoint in (ALLOWED[pairing.role] if (pairing := self.pairing()) else ("phones.join",))


def is_host() -> bool:
    return _pass() is None


def current_pairing() -> Pairing | None:
    return held.pairing() if (held := _pass()) else None


def check_permission() -> None:
    if (held := _pass()) and request.endpoint and not held.admits(request.endpoint):
        abort(403, "Only the laptop that runs tableref may do that.")


def _pass() -> Permission | None:
    held: Permission | None = request.environ.get("asgi.scope", {}).get(PERMISSION)
    return held
