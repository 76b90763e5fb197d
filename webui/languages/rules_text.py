"""A game's `rules.md`, which is translated a paragraph, a heading or a table's cell at a time."""

from collections.abc import Callable
from importlib.resources import files

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore


def rules_html(game: str, translate: Callable[[str], str]) -> str:
    """Return the rules as HTML. `translate` gets each piece of Markdown that has words, on one line."""

    def translate_pieces(state: StateCore) -> None:
        for token in state.tokens:
            if token.type == "inline" and any(map(str.isalpha, token.content)):
                token.content = translate(" ".join(token.content.split()))

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.core.ruler.before("inline", "translate", translate_pieces)
    source = files(f"referee.games.{game.replace('-', '_')}").joinpath("rules.md")
    return str(markdown.render(source.read_text(encoding="utf-8")))
