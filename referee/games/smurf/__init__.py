"""The Smurf card game."""

from referee.core.game import Reverse
from referee.core.rulebook import Count, Mode, Pick, Rulebook
from referee.games.smurf.cards import CASTS, VOCABULARY
from referee.games.smurf.coach import coach
from referee.games.smurf.drills import DRILLS
from referee.games.smurf.moves import Hand, Recount, Resume, Skip, Stop
from referee.games.smurf.observer import SmurfObserver
from referee.games.smurf.rules import Smurf, TimedSmurf

_PLAYERS = range(2, 5)
_DECK = (
    Count("cards", "Cards in your deck", 39, 4, 200, "Count them: boxes differ."),
    Pick("cast", "Who is on your cards?", tuple(", ".join(cast.values()) for cast in CASTS)),
)
_MINUTES = Count("minutes", "Minutes", 5, 1, 60)

RULEBOOK = Rulebook(
    name="smurf",
    title="Smurf card game",
    summary="Turn two cards. Who takes whom?",
    seating="Go round to the left, and put the dealer last.",
    modes=(
        Mode("classic", "Classic", "Win the whole deck.", Smurf, _PLAYERS, "card", _DECK),
        Mode("timed", "Timed", "The biggest pile at the bell wins.", TimedSmurf, _PLAYERS, "card", (*_DECK, _MINUTES)),
    ),
    usual_mode="classic",
    first_mode="classic",
    coach=coach,
    drills=DRILLS,
    moves=(Hand, Stop, Skip, Recount, Resume, Reverse),
    observer=SmurfObserver,
    vocabulary=VOCABULARY,
)
