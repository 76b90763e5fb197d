"""Illusion."""

from referee.core.game import Reverse, SetTurn, Stop
from referee.core.messages import Message
from referee.core.options import TURN_HINTS, CountOption
from referee.core.rulebook import Mode, Rulebook
from referee.games.illusion.coach import coach
from referee.games.illusion.drills import DRILLS
from referee.games.illusion.moves import Challenge, Insert, Measured, Printed, ReadBacks, TakeArrow, TurnArrow
from referee.games.illusion.observer import IllusionObserver
from referee.games.illusion.rules import Illusion, LongIllusion

_DECK = (
    CountOption("cards", Message("Colour cards in your box"), 98, 2, 300),
    CountOption("arrows", Message("Arrows of each colour"), 3, 1, 9),
    TURN_HINTS,
)

RULEBOOK = Rulebook(
    name="illusion",
    title=Message("Illusion"),
    summary=Message("Which card has more red? Are you sure?"),
    seating=Message("Go round clockwise, from the player who starts."),
    modes=(
        Mode("short", Message("Short game"), Message("Three arrows win."), Illusion, range(2, 6), "arrow", _DECK),
        Mode(
            "long",
            Message("Long game"),
            Message("Play every arrow. The most wins."),
            LongIllusion,
            range(2, 6),
            "arrow",
            _DECK,
        ),
    ),
    usual_mode="short",
    first_mode="short",
    coach=coach,
    drills=DRILLS,
    moves=(TurnArrow, Insert, Challenge, ReadBacks, Printed, Measured, TakeArrow, Reverse, SetTurn, Stop),
    observer=IllusionObserver,
)
