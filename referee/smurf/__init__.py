"""The Smurf card game."""

from referee.rulebook import Count, Mode, Rulebook
from referee.smurf.moves import Hand, Stop
from referee.smurf.rules import Smurf

_DECK = Count("cards", "Cards in your deck", 39, 4, 200, "Count them: boxes differ.")

RULEBOOK = Rulebook(
    name="smurf",
    title="Smurf card game",
    summary="Turn two cards. Who takes whom?",
    seating="Go round to the left, and put the dealer last.",
    modes=(Mode("classic", "Classic", "Win the whole deck.", Smurf, range(2, 5), "card", (_DECK,)),),
    usual_mode="classic",
    moves=(Hand, Stop),
)
