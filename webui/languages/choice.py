"""Which language a request gets. A page gets its browser's; anything else is English unless `?language=` asks."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from flask import Flask, Response, request
from jinja2 import pass_context

from referee.core.messages import Message
from webui.languages.catalogues import CODES, SOURCE_CODE, Language, load, own_name

_PARAMETER = "language"
_COOKIE = "tableref-language"
_REMEMBERED = timedelta(days=400)  # the longest that browsers allow


def asked_code(query: Mapping[str, str]) -> str:
    """Return the language that an address asks for, or English."""
    return code if (code := query.get(_PARAMETER, "")) in CODES else SOURCE_CODE


def current_language() -> Language:
    """Return that of the request that Flask is answering."""
    if _PARAMETER in request.args or not wants_page():
        return load(asked_code(request.args))
    liked = (tag.replace("_", "-").partition("-")[0].lower() for tag, quality in _by_preference() if quality)
    return load(next((code for code in (request.cookies.get(_COOKIE), *liked) if code in CODES), SOURCE_CODE))


def wants_page() -> bool:
    """Return whether a browser asks for a page to show, and not a script or a program for data."""
    return not request.path.startswith("/api/") and "text/html" in request.accept_mimetypes.values()


def translate_pages(app: Flask) -> None:
    """Word the templates' messages, and remember the language that a screen has chosen."""

    @pass_context  # or Jinja would word a constant once, for all languages
    def worded(_: object, value: object) -> object:
        return value.in_words(current_language().translations) if isinstance(value, Message) else value

    def pgettext(context: str, key: str) -> str:
        return current_language().translations.pgettext(context, key)

    app.jinja_env.finalize = worded
    app.jinja_env.globals.update(_=Message, pgettext=pgettext)

    @app.context_processor
    def languages() -> dict[str, Any]:
        return {"language": current_language(), "languages": {code: own_name(code) for code in CODES}}

    @app.after_request
    def remember(response: Response) -> Response:
        if wants_page() and (code := request.args.get(_PARAMETER)) in CODES:
            response.set_cookie(_COOKIE, code, _REMEMBERED, httponly=True, samesite="Lax")
        return response


def _by_preference() -> list[tuple[str, float]]:
    return sorted(request.accept_languages, key=lambda accepted: -accepted[1])
