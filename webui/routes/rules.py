"""The rules pages, made from the Markdown that lies beside each game's code."""

import re
from functools import cache

from flask import Blueprint, abort, render_template

from referee.core.messages import Message
from referee.games.registry import RULEBOOKS
from webui.languages.catalogues import load
from webui.languages.choice import current_language
from webui.languages.rules_text import rules_html

routes = Blueprint("rules", __name__, url_prefix="/rules")


@routes.get("/")
@routes.get("/<game>")
def page(game: str = next(iter(RULEBOOKS))) -> str:
    if game not in RULEBOOKS:
        abort(404, Message('There is no game "{game}".', game=game))
    text = _as_html(game, current_language().code)
    return render_template("rules.html", books=RULEBOOKS.values(), shown=RULEBOOKS[game], text=text)


@cache
def _as_html(game: str, language_code: str) -> str:
    """Return a game's rules. Each clause gets its id as an anchor, for rulings to link to."""
    html = rules_html(game, load(language_code).translations.gettext)
    return re.sub(r"<p><strong>([A-Z]\d+)</strong>", r'<p id="\1" class="clause"><strong>\1</strong>', html)
