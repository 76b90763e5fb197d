"""The list of games. A new game is a folder whose `__init__.py` has a `RULEBOOK`, named in `_FOLDERS`."""

from importlib import import_module

from referee.core.game import Illegal, Setup
from referee.core.messages import Message, any_of
from referee.core.rulebook import Rulebook
from referee.observation.observation import Need

_FOLDERS = ("twin_it", "illusion", "rainbow_rummy", "smurf", "memory")
_BOOKS: list[Rulebook] = [import_module(f"referee.games.{folder}").RULEBOOK for folder in _FOLDERS]

RULEBOOKS = {book.name: book for book in _BOOKS}
DRILLS = {drill.name: (book.name, drill) for book in _BOOKS for drill in book.drills}
"""Each with its game."""
DRILLED = [book.name for book in _BOOKS if book.drills]
"""The games that the trainer offers."""
SLAPS = next(book.observer for book in _BOOKS if Need.SLAPS in book.observer.needs)
"""The observer that settles slaps when no game is on."""


def rulebook(name: str) -> Rulebook:
    if name not in RULEBOOKS:
        raise Illegal(Message('There is no game "{name}". Choose {choices}.', name=name, choices=any_of(RULEBOOKS)))
    return RULEBOOKS[name]


def is_known(setup: Setup) -> bool:
    """Return whether its game and mode are among ours. A stored one may come from a tableref that has more."""
    return setup.game in RULEBOOKS and any(mode.name == setup.mode for mode in RULEBOOKS[setup.game].modes)
