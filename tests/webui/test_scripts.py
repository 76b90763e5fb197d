"""Rules that hold across all the pages' scripts, read as text."""

import re
from importlib.resources import files
from pathlib import Path

from referee.games.registry import RULEBOOKS

STATIC = Path(str(files("webui"))) / "static"
SCRIPTS = {path.relative_to(STATIC).as_posix(): path.read_text("utf-8") for path in STATIC.rglob("*.js")}


def scripts_with(pattern):
    return {name for name, text in SCRIPTS.items() if re.search(pattern, text)}


def test_only_commands_and_the_phones_frames_are_posted():
    assert scripts_with('"POST"') == {"core/commands.js", "phone-camera/sender.js"}
    assert scripts_with(r"\brequest\([^()]*\{[^()]*\bmethod\b") == {"phone-camera/sender.js"}


def test_only_the_live_picture_fetches_for_itself():
    fetching = scripts_with(r"\b(fetch|sendBeacon|XMLHttpRequest)\(")
    assert fetching == {"core/requests.js", "core/live.js"}


def test_every_marked_text_is_a_literal_that_babel_can_extract():
    assert scripts_with(r'\b(_|ngettext|pgettext)\((?!\s*")') == {"core/i18n.js"}
    assert scripts_with(r"\$\{[^}]*\b(_|ngettext|pgettext)\(") == set()


def test_no_singular_is_a_copy_of_its_plural():
    assert scripts_with(r'ngettext\(\s*"\{count\} \w+s\b') == set()


def test_each_game_has_its_parts_and_is_named_nowhere_else():
    for game, book in RULEBOOKS.items():
        names = ("game", "table", "training") if book.drills else ("game", "table")
        parts = {f"{part}.{suffix}" for part in names for suffix in ("js", "css")}
        assert parts <= {path.name for path in (STATIC / "games" / game).iterdir()}
        assert {name for name in scripts_with(game) if not name.startswith(f"games/{game}/")} == set()
