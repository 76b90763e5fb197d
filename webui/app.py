"""The Flask app, and what all its routes share."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from flask import Flask, Response, jsonify, redirect, render_template, request
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Rule

from referee.core import limits
from referee.core.messages import Message
from tabletop.app import App
from tabletop.marks import symbol_outlines
from tabletop.wording import to_builtins
from webui.auth.lan import Lan
from webui.auth.permissions import HOME, check_permission, current_permission
from webui.languages.choice import current_language, translate_pages, wants_page
from webui.repeats import answer_repeats_once
from webui.routes import rules
from webui.routes.ask import ask_routes
from webui.routes.camera import camera_routes
from webui.routes.decks import deck_routes
from webui.routes.games import game_routes
from webui.routes.history import history_routes
from webui.routes.illusion import row_routes
from webui.routes.phones import phone_routes
from webui.routes.referee import referee_routes
from webui.routes.refusals import answer_refusals
from webui.routes.replays import replay_routes
from webui.routes.reports import report_routes
from webui.routes.table import table_routes
from webui.routes.trainer import training_routes
from webui.routes.trash import trash_routes
from webui.static_files import static_url_path

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    "Cache-Control": "no-store",  # or the browser would keep pictures on its disk
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_EXPLANATIONS = {  # in place of Flask's own, which are in English alone
    404: Message("There is nothing at that address."),
    413: Message("The file is larger than {mb} MB.", mb=limits.UPLOAD_MB),
    500: Message("Something went wrong in tableref. Try again."),
}


class _JSONProvider(DefaultJSONProvider):
    """Lets `jsonify` and a template's `tojson` take messages, dataclasses and structs."""

    sort_keys = False  # scores are in the order of their sides, which gives each its colour

    @staticmethod
    def default(value: object) -> Any:
        return to_builtins(value, current_language().translations)


class _LazyRule(Rule):
    """A route that compiles its `url_for` when that is first used. Doing so for all is most of building the app."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda *rule, **values: compiled()(*rule, **values)


def create_app(parts: App, lan: Lan | None = None) -> Flask:
    app = Flask(__name__, static_url_path=static_url_path())
    app.url_rule_class = _LazyRule
    app.json = _JSONProvider(app)
    app.config["MAX_CONTENT_LENGTH"] = limits.UPLOAD_MB * 1_000_000
    app.jinja_env.globals["symbols"] = symbol_outlines()
    translate_pages(app)
    app.before_request(check_permission)
    answer_repeats_once(app)
    answer_refusals(app, parts.engine)
    sources = parts.sources
    lan = lan or Lan(parts.folder)
    for routes in (
        table_routes(parts.table, sources),
        game_routes(parts.engine, parts.decks),
        history_routes(parts.engine, parts.replays, parts.deleter),
        referee_routes(parts.engine, sources),
        replay_routes(parts.engine, sources, parts.replays, parts.camera),
        ask_routes(parts.jobs, sources, parts.camera),
        row_routes(sources),
        deck_routes(parts.decks, parts.teaching, parts.deleter, sources, parts.camera),
        report_routes(parts.engine, sources, parts.camera),
        training_routes(parts.engine, parts.trainer, parts.profiles, parts.deleter),
        camera_routes(sources, parts.setup, parts.camera, parts.folder, lan),
        phone_routes(parts.pairings, sources, parts.table, parts.setup, lan),
        trash_routes(parts.deleter.trash),
        rules.routes,
    ):
        app.register_blueprint(routes)

    @app.context_processor
    def who_asks() -> dict[str, Any]:
        permission = current_permission()
        pairing = permission.pairing()
        return {"host": permission.is_host, "role": pairing and pairing.role}

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> ResponseReturnValue:
        is_ours = isinstance(error.description, Message)
        message = error.description if is_ours else _EXPLANATIONS.get(error.code or 500, error.description)
        if not wants_page():
            return jsonify(error=message), error.code or 500
        if error.code == 403 and (pairing := current_permission().pairing()):
            return redirect(HOME[pairing.role])
        return render_template("lost.html", message=message), error.code or 500

    @app.after_request
    def confine(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        if request.method != "GET" and request.endpoint != "phones.frames":
            parts.changes.notify()
        return response

    return app
