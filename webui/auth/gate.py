"""What stands in front of both Flask and the sockets: the checks of Host, Origin and token."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

from werkzeug.http import parse_cookie
from werkzeug.sansio.utils import host_is_trusted

from referee.core import limits
from tabletop.storage.pairings import Pairing
from tabletop.wording import to_json
from webui.auth.permissions import COOKIE, PERMISSION, Permission
from webui.auth.rate_limiter import RateLimiter
from webui.listening import AsgiApp, AsgiEvent, Receive, Send

_BODY_S = 15


def host_gate(inner: AsgiApp) -> AsgiApp:
    """It keeps other web sites, open in the same browser, away from the camera."""

    async def app(scope: AsgiEvent, receive: Receive, send: Send) -> None:
        if host_is_trusted(_header(scope, b"host"), ["localhost", "127.0.0.1"]) and _is_own_origin(scope, "http"):
            await inner(scope, receive, send)
        else:
            await _refuse(scope, send, 403, "tableref answers only its own page, on localhost.")

    return app


def lan_gate(inner: AsgiApp, holder: Callable[[str | None], Pairing | None], is_open: Callable[[], bool]) -> AsgiApp:
    """Whatever is asked for without a token gets the page that asks for a code."""
    allowance_of = lru_cache(2 * limits.GUESTS)(lambda pairing_id: RateLimiter(limits.GUEST_REQUESTS_A_SECOND))

    async def app(scope: AsgiEvent, receive: Receive, send: Send) -> None:
        address, port = scope["server"]
        if _header(scope, b"host") not in (address, f"{address}:{port}") or not _is_own_origin(scope, "https"):
            return await _refuse(scope, send, 403, "tableref answers only its own pages, at the address that it shows.")
        if not is_open():  # not 401, which tells a phone that it must pair again
            return await _refuse(scope, send, 503, "Phones have been turned off.")
        token = parse_cookie(_header(scope, b"cookie")).get(COOKIE)
        scope = {**scope, PERMISSION: Permission(lambda: holder(token))}
        if not allowance_of(pairing.id if (pairing := holder(token)) else None).spend():
            return await _refuse(scope, send, 429, f"Send at most {limits.GUEST_REQUESTS_A_SECOND} requests a second.")
        if scope["type"] == "websocket":
            return await (inner(scope, receive, send) if pairing else _refuse(scope, send, 401, ""))
        if not pairing:
            query = scope["query_string"] if (scope["method"], scope["path"]) == ("GET", "/join") else b""
            return await inner({**scope, "method": "GET", "path": "/join", "query_string": query}, receive, send)
        try:
            # Read here, so that a phone that drops off the Wi-Fi in mid-request holds none of Flask's threads.
            body = await asyncio.wait_for(_whole_body(receive), _BODY_S)
        except TimeoutError:
            return await _refuse(scope, send, 408, f"The request took more than {_BODY_S} seconds to arrive.")
        except ConnectionError:
            return None
        if body is None:
            return await _refuse(scope, send, 413, f"The request is larger than {limits.GUEST_REQUEST_MB} MB.")

        async def received() -> AsgiEvent:
            return {"type": "http.request", "body": body}

        return await inner(scope, received, send)

    return app


def _header(scope: AsgiEvent, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def _is_own_origin(scope: AsgiEvent, scheme: str) -> bool:
    return _header(scope, b"origin") in ("", f"{scheme}://{_header(scope, b'host')}")


async def _whole_body(receive: Receive) -> bytes | None:
    """None if it is too large."""
    body, more = bytearray(), True
    while more and len(body) <= limits.GUEST_REQUEST_MB * 1_000_000:
        if (message := await receive())["type"] == "http.disconnect":
            raise ConnectionError
        body += message.get("body", b"")
        more = message.get("more_body", False)
    return bytes(body) if len(body) <= limits.GUEST_REQUEST_MB * 1_000_000 else None


async def _refuse(scope: AsgiEvent, send: Send, status: int, why: str) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        await send(
            {"type": "http.response.start", "status": status, "headers": [(b"content-type", b"application/json")]}
        )
        await send({"type": "http.response.body", "body": to_json({"error": why}).encode()})
