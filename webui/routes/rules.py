"""The rules pages, made from the Markdown that lies beside each game's code."""

import re
from functools import cache
from importlib.resources import files

from flask import Blueprint, abort, render_template
from markdown_it import MarkdownIt

from referee.core.messages import Message
from referee.games.registry import RULEBOOKS

routes = Blueprint("rules", __name__, url_prefix="/rules")


@routes.get("/")
@routes.get("/<game>")
def page(game: str = next(iter(RULEBOOKS))) -> str:
    if game not in RULEBOOKS:
        abort(404, Message('There is no game "{game}".', game=game))
    return render_template("rules.html", books=RULEBOOKS.values(), shown=RULEBOOKS[game], text=_as_html(game))


@cache
def _as_html(game: str) -> str:
    """Return a game's rules. Each clause gets its id as an anchor, for rulings to link to."""
    text = files(f"referee.games.{game.replace('-', '_')}").joinpath("rules.md").read_text(encoding="utf-8")
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    return re.sub(r"<p><strong>([A-Z]\d+)</strong>", r'<p id="\1" class="clause"><strong>\1</strong>', html)
