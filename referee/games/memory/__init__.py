"""Memory, which is also called Concentration."""

from referee.core.game import SetTurn, Stop
from referee.core.messages import Message
from referee.core.options import CountOption
from referee.core.rulebook import Mode, Rulebook
from referee.games.memory.coach import coach
from referee.games.memory.observer import MemoryObserver
from referee.games.memory.rules import MOST_PAIRS, Award, CountPairs, Memory, TurnTwo

_PAIRS = CountOption(
    "pairs", Message("Pairs on the table"), 12, 2, MOST_PAIRS, Message("A camera counts them for you.")
)

RULEBOOK = Rulebook(
    name="memory",
    title=Message("Memory"),
    summary=Message("Turn two cards. Are they a pair?"),
    seating=Message("Go round to the left, from the one who starts."),
    modes=(
        Mode("classic", Message("Classic"), Message("Find the most pairs."), Memory, range(1, 7), "pair", (_PAIRS,)),
    ),
    usual_mode="classic",
    first_mode="classic",
    coach=coach,
    moves=(TurnTwo, CountPairs, Award, SetTurn, Stop),
    observer=MemoryObserver,
)
