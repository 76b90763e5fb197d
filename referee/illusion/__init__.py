"""Illusion."""

from referee.game import Reverse
from referee.illusion.coach import coach
from referee.illusion.drills import DRILLS
from referee.illusion.moves import Challenge, Insert, Measured, Printed, TakeArrow, TurnArrow, Verdict
from referee.illusion.rules import Illusion, LongIllusion
from referee.illusion.watch import RowWatch
from referee.rulebook import TURN_HINTS, Count, Mode, Rulebook

_DECK = (
    Count("cards", "Colour cards in your box", 98, 2, 300),
    Count("arrows", "Arrows of each colour", 3, 1, 9),
    TURN_HINTS,
)

RULEBOOK = Rulebook(
    name="illusion",
    title="Illusion",
    summary="Which card has more red? Are you sure?",
    seating="Go round clockwise, from the player who starts.",
    modes=(
        Mode("short", "Short game", "Three arrows win.", Illusion, range(2, 6), "arrow", _DECK),
        Mode("long", "Long game", "Play every arrow. The most wins.", LongIllusion, range(2, 6), "arrow", _DECK),
    ),
    usual_mode="short",
    first_mode="short",
    coach=coach,
    drills=DRILLS,
    moves=(TurnArrow, Insert, Challenge, Verdict, Printed, Measured, TakeArrow, Reverse),
    watch=RowWatch,
)
