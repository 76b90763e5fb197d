"""The list of games. A new game is a subpackage with a `RULEBOOK`, named here."""

from referee import illusion, rainbow_rummy, smurf, twin_it
from referee.game import Illegal, Setup
from referee.rulebook import Rulebook
from referee.twin_it.watch import TwinItWatch
from referee.words import listed

RULEBOOKS = {game.RULEBOOK.name: game.RULEBOOK for game in (twin_it, illusion, rainbow_rummy, smurf)}
DRILLS = {drill.name: (book.name, drill) for book in RULEBOOKS.values() for drill in book.drills}
"""Each with its game."""
SLAPS = TwinItWatch
"""Settles slaps when no game is on."""


def rulebook(name: str) -> Rulebook:
    if name not in RULEBOOKS:
        raise Illegal(f'There is no game "{name}". Choose {listed(RULEBOOKS, "or")}.')
    book: Rulebook = RULEBOOKS[name]
    return book


def is_known(setup: Setup) -> bool:
    """Whether its game and mode are among ours. A stored one may come from a tableref that has more."""
    return setup.game in RULEBOOKS and any(mode.name == setup.mode for mode in RULEBOOKS[setup.game].modes)
