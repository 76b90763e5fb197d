"""The Smurf card game."""

from referee.core.game import Reverse, SetTurn, Stop
from referee.core.messages import Message, verbatim
from referee.core.options import ChoiceOption, CountOption
from referee.core.rulebook import Mode, Rulebook
from referee.games.smurf.cards import CASTS, VOCABULARY
from referee.games.smurf.coach import coach
from referee.games.smurf.drills import DRILLS
from referee.games.smurf.moves import Hand, Recount, ResumeDuel, Skip
from referee.games.smurf.observer import SmurfObserver
from referee.games.smurf.rules import Smurf, TimedSmurf

_PLAYERS = range(2, 5)
_DECK = (
    CountOption("cards", Message("Cards in your deck"), 39, 4, 200, Message("Count them: boxes differ.")),
    ChoiceOption("cast", Message("Who is on your cards?"), tuple(verbatim(list(cast.values())) for cast in CASTS)),
)
_MINUTES = CountOption("minutes", Message("Minutes"), 5, 1, 60)

RULEBOOK = Rulebook(
    name="smurf",
    title=Message("Smurf card game"),
    summary=Message("Turn two cards. Who takes whom?"),
    seating=Message("Go round to the left, and put the dealer last."),
    modes=(
        Mode("classic", Message("Classic"), Message("Win the whole deck."), Smurf, _PLAYERS, "card", _DECK),
        Mode(
            "timed",
            Message("Timed"),
            Message("The biggest pile at the bell wins."),
            TimedSmurf,
            _PLAYERS,
            "card",
            (*_DECK, _MINUTES),
        ),
    ),
    usual_mode="classic",
    first_mode="classic",
    coach=coach,
    drills=DRILLS,
    moves=(Hand, Stop, Skip, Recount, ResumeDuel, Reverse, SetTurn),
    observer=SmurfObserver,
    vocabulary=VOCABULARY,
)
