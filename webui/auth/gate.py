"""What stands in front of both Flask and the sockets: the checks of Host, Origin and token."""

import asyncio
from functools import lru_cache, partial

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from werkzeug.sansio.utils import host_is_trusted

from referee.core import limits
from referee.core.messages import Message
from tabletop.storage.pairings import PairingStore
from tabletop.wording import to_json
from webui.auth.lan import Lan
from webui.auth.permissions import COOKIE, PERMISSION, Permission
from webui.auth.rate_limiter import RateLimiter

_BODY_S = 15  # longer lets weaker Wi-Fi through, and waits longer for a phone that has gone


def host_gate(inner: ASGIApp) -> ASGIApp:
    """Return the app for this computer. It keeps other web sites, open in the same browser, away from the camera."""

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        is_local = host_is_trusted(connection.headers.get("host"), ["localhost", "127.0.0.1"])
        refusal = _refusal(scope, 403, Message("tableref answers only its own page, on localhost."))
        await (inner if is_local and _is_own_origin(connection, "http") else refusal)(scope, receive, send)

    return app


def lan_gate(inner: ASGIApp, pairings: PairingStore, lan: Lan) -> ASGIApp:
    """Return the app for phones. Whatever is asked for without a token gets the page that asks for a code."""
    limiter_of = lru_cache(2 * limits.GUESTS)(lambda pairing_id: RateLimiter(limits.GUEST_REQUESTS_A_SECOND))

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        async def refuse(status: int, why: Message | None) -> None:
            await _refusal(scope, status, why)(scope, receive, send)

        connection = HTTPConnection(scope)
        address, port = scope["server"]
        is_own_host = connection.headers.get("host") in (address, f"{address}:{port}")
        if not (is_own_host and _is_own_origin(connection, "https")):
            return await refuse(403, Message("tableref answers only its own pages, at the address that it shows."))
        if not lan.on:  # not 401, which tells a phone that it must pair again
            return await refuse(503, Message("Phones have been turned off."))
        permission = Permission(partial(pairings.authenticate, connection.cookies.get(COOKIE)))
        pairing = permission.pairing()
        scope[PERMISSION] = permission
        if not limiter_of(pairing and pairing.id).spend():
            most = limits.GUEST_REQUESTS_A_SECOND
            return await refuse(429, Message("Send at most {most} requests a second.", most=most))
        if scope["type"] == "websocket":
            return await (inner(scope, receive, send) if pairing else refuse(401, None))
        if not pairing:
            query = scope["query_string"] if (scope["method"], scope["path"]) == ("GET", "/join") else b""
            return await inner({**scope, "method": "GET", "path": "/join", "query_string": query}, receive, send)
        # Read here, so that a phone that drops off the Wi-Fi in mid-request holds none of Flask's threads.
        body = bytearray()
        try:
            async with asyncio.timeout(_BODY_S):
                async for chunk in Request(scope, receive).stream():
                    body += chunk
                    if len(body) > limits.GUEST_REQUEST_MB * 1_000_000:
                        too_large = Message("The request is larger than {mb} MB.", mb=limits.GUEST_REQUEST_MB)
                        return await refuse(413, too_large)
        except TimeoutError:
            too_slow = Message("The request took more than {seconds} seconds to arrive.", seconds=_BODY_S)
            return await refuse(408, too_slow)
        except ClientDisconnect:
            return None

        async def received() -> dict[str, object]:
            return {"type": "http.request", "body": bytes(body)}

        return await inner(scope, received, send)

    return app


def _is_own_origin(connection: HTTPConnection, scheme: str) -> bool:
    return connection.headers.get("origin", "") in ("", f"{scheme}://{connection.headers['host']}")


def _refusal(scope: Scope, status: int, why: Message | None) -> ASGIApp:
    if scope["type"] == "websocket":
        return WebSocketClose()
    return Response(to_json({"error": why}), status, media_type="application/json")
