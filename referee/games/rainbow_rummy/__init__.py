"""Rainbow Rummy."""

from referee.core.game import Reverse, Stop
from referee.core.messages import Message
from referee.core.options import TURN_HINTS, CountOption, WordsOption
from referee.core.rulebook import Mode, Rulebook
from referee.games.rainbow_rummy.cards import USUAL_COLOURS, VOCABULARY
from referee.games.rainbow_rummy.coach import coach
from referee.games.rainbow_rummy.drills import DRILLS
from referee.games.rainbow_rummy.moves import MakeCall, Missed, ResumeTurn, SetRow, Settle, ShowCard, TakeRow, Turn
from referee.games.rainbow_rummy.observer import RainbowRummyObserver
from referee.games.rainbow_rummy.rules import DoubleRainbow, Rainbow, TripleRainbow

_PLAYERS = range(2, 7)
_DECK = (
    CountOption("cards", Message("Game cards in your box"), 54, 7, 120),
    WordsOption("colours", Message("Colours, from high to low"), USUAL_COLOURS, 3, 9),
    TURN_HINTS,
)

RULEBOOK = Rulebook(
    name="rainbow-rummy",
    title=Message("Rainbow Rummy"),
    summary=Message("Higher or lower? Collect a rainbow."),
    seating=Message("Go round clockwise, from the youngest."),
    modes=(
        Mode(
            "rainbow", Message("Rainbow"), Message("One card of every colour wins."), Rainbow, _PLAYERS, "colour", _DECK
        ),
        Mode(
            "double",
            Message("Double Rainbow"),
            Message("Every colour, all one way."),
            DoubleRainbow,
            _PLAYERS,
            "colour",
            _DECK,
        ),
        Mode(
            "triple",
            Message("Triple Rainbow"),
            Message("Runs of colours score points."),
            TripleRainbow,
            _PLAYERS,
            "point",
            _DECK,
        ),
    ),
    usual_mode="double",
    first_mode="rainbow",
    coach=coach,
    drills=DRILLS,
    moves=(MakeCall, Turn, ShowCard, Settle, Missed, TakeRow, ResumeTurn, Reverse, SetRow, Stop),
    observer=RainbowRummyObserver,
    vocabulary=VOCABULARY,
)
