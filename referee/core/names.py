"""The names that people type: of players, children and decks."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from referee.core.game import Illegal
from referee.core.messages import Message

LONGEST_NAME = 30
_BLANK_LETTERS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
# Joiners, variation selectors and tags do not show, but emoji and Persian, Indic and Mongolian words need them.
_SHAPING = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")


def tidied(name: str) -> str:
    """Return a name with single spaces, and with its accents in one form."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def without_hidden_signs(text: str) -> str:
    """Return a text less what shows nothing or changes the direction of writing, as a pasted name often holds."""
    return "".join(sign for sign in text if not _is_hidden(sign))


def visible_name(typed: str) -> str:
    """Return a name tidied and without hidden signs, or "" if none of it would show."""
    name = tidied(without_hidden_signs(typed))
    return name if any(unicodedata.category(sign)[0] not in "MZ" for sign in _SHAPING.sub("", name)) else ""


def likeness(name: str) -> str:
    """Return what is equal for two names that a reader would take for the same."""
    return tidied(_SHAPING.sub("", without_hidden_signs(name))).casefold()


def without_accents(name: str) -> str:
    """Return what is equal for two spellings that may be one person's name, such as Chloe and Chloé."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", likeness(name)))


def checked_name(typed: str) -> str:
    """Return a player's name tidied, or raise `Illegal`."""
    if not (name := tidied(typed)):
        raise Illegal(Message("Every player needs a name."))
    if len(name) > LONGEST_NAME:
        raise Illegal(Message("A name can have {most} letters at most.", most=LONGEST_NAME))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Illegal(Message("A name holds a sign that cannot be shown. Type it again."))
    return name


def checked_names(typed: Sequence[str], key: Callable[[str], str]) -> tuple[str, ...]:
    """Return each `checked_name`, or raise `Illegal` if two have the same `key`."""
    names = tuple(map(checked_name, typed))
    seen = set()
    for name in names:
        if key(name) in seen:
            raise Illegal(Message("Two players are called {name}. Give one of them another name.", name=name))
        seen.add(key(name))
    return names


def _is_hidden(sign: str) -> bool:
    return sign in _BLANK_LETTERS or (unicodedata.category(sign) == "Cf" and not _SHAPING.match(sign))
