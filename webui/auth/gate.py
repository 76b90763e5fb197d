"""What stands in front of both Flask and the sockets: the checks of Host, Origin, token and size."""

import asyncio
from functools import lru_cache, partial

from starlette.datastructures import MutableHeaders, QueryParams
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
from webui.languages.catalogues import load
from webui.languages.choice import asked_code

_GUEST_BODY_S = 15  # longer lets weaker Wi-Fi through, and waits longer for a phone that has gone
_HOST_BODY_S = 120  # as long as a page waits. Shorter gives up on a file that comes from a slow drive


def host_gate(inner: ASGIApp) -> ASGIApp:
    """Return the app for this computer. It keeps other web sites, open in the same browser, away from the camera."""
    whole = _with_whole_bodies(inner, limits.UPLOAD_MB, _HOST_BODY_S)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        is_local = host_is_trusted(connection.headers.get("host"), ["localhost", "127.0.0.1"])
        refusal = _refusal(scope, 403, Message("tableref answers only its own page, on localhost."))
        await (whole if is_local and _is_own_origin(connection, "http") else refusal)(scope, receive, send)

    return app


def lan_gate(inner: ASGIApp, pairings: PairingStore, lan: Lan) -> ASGIApp:
    """Return the app for phones. Whatever is asked for without a token gets the page that asks for a code."""
    whole = _with_whole_bodies(inner, limits.GUEST_REQUEST_MB, _GUEST_BODY_S)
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
        if pairing:
            return await whole(scope, receive, send)
        if scope["type"] == "websocket":
            return await refuse(401, None)
        query = scope["query_string"] if (scope["method"], scope["path"]) == ("GET", "/join") else b""
        return await inner({**scope, "method": "GET", "path": "/join", "query_string": query}, receive, send)

    return app


def _with_whole_bodies(inner: ASGIApp, most_mb: int, within_s: int) -> ASGIApp:
    """Return an app that passes a request on once all of it has come, so that one that stalls holds no thread."""

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await inner(scope, receive, send)
        body = bytearray()
        try:
            async with asyncio.timeout(within_s):
                async for chunk in Request(scope, receive).stream():
                    body += chunk
                    if len(body) > most_mb * 1_000_000:
                        too_large = Message("The request is larger than {mb} MB.", mb=most_mb)
                        return await _refusal(scope, 413, too_large)(scope, receive, send)
        except TimeoutError:
            too_slow = Message("The request took more than {seconds} seconds to arrive.", seconds=within_s)
            return await _refusal(scope, 408, too_slow)(scope, receive, send)
        except ClientDisconnect:
            return None

        async def received() -> dict[str, object]:
            return {"type": "http.request", "body": bytes(body)}

        headers = MutableHeaders(scope=scope)
        del headers["transfer-encoding"]  # Flask takes a chunked body for an empty one
        headers["content-length"] = str(len(body))
        return await inner(scope, received, send)

    return app


def _is_own_origin(connection: HTTPConnection, scheme: str) -> bool:
    return connection.headers.get("origin", "") in ("", f"{scheme}://{connection.headers['host']}")


def _refusal(scope: Scope, status: int, why: Message | None) -> ASGIApp:
    if scope["type"] == "websocket":
        return WebSocketClose()
    language = load(asked_code(QueryParams(scope["query_string"])))
    return Response(to_json({"error": why}, language.translations), status, media_type="application/json")
