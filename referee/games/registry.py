"""The list of games. A new game is a subpackage with a `RULEBOOK`, named here."""

from referee.core.game import Illegal, Setup
from referee.core.messages import Message, any_of
from referee.core.rulebook import Rulebook
from referee.games import illusion, rainbow_rummy, smurf, twin_it
from referee.games.twin_it.observer import TwinItObserver

RULEBOOKS = {game.RULEBOOK.name: game.RULEBOOK for game in (twin_it, illusion, rainbow_rummy, smurf)}
DRILLS = {drill.name: (book.name, drill) for book in RULEBOOKS.values() for drill in book.drills}
"""Each with its game."""
SLAPS = TwinItObserver
"""Settles slaps when no game is on."""


def rulebook(name: str) -> Rulebook:
    if name not in RULEBOOKS:
        raise Illegal(Message('There is no game "{name}". Choose {choices}.', name=name, choices=any_of(RULEBOOKS)))
    book: Rulebook = RULEBOOKS[name]
    return book


def is_known(setup: Setup) -> bool:
    """Whether its game and mode are among ours. A stored one may come from a tableref that has more."""
    return setup.game in RULEBOOKS and any(mode.name == setup.mode for mode in RULEBOOKS[setup.game].modes)
