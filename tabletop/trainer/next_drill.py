"""Chooses what a child plays next."""

import math
from collections.abc import Iterator, Sequence

from referee.drills.drill import Drill
from referee.games.registry import RULEBOOKS
from tabletop.trainer.profiles import ProfileRecord
from tabletop.trainer.progress import answers_to
from tabletop.trainer.rounds import QUESTIONS

_READY_LEVEL = 0.3  # at one drill, from which the game's next is offered; lower brings new drills sooner
_ENOUGH_ANSWERS = 3 * QUESTIONS  # after so many it is offered at any level, so that nobody is stuck
_STRONG_WEIGHT = 0.5  # of a drill at the top level, against 1 more at the lowest; lower dwells more on weak drills


def next_drill(records: Sequence[ProfileRecord], games: Sequence[str]) -> Drill:
    """Return a new drill of these games that the child is ready for, or else the one that is weakest and longest ago.

    It is never the one that was played last, if there is another.
    """
    since = {record.drill: len(records) - 1 - index for index, record in enumerate(records)}

    def urgency(drill: Drill) -> float:
        if drill.name not in since:
            return math.inf
        level = answers[-1].level if (answers := answers_to(records, drill.name)) else 0
        return since[drill.name] * (1 + _STRONG_WEIGHT - level)

    ready = [each for game in games for each in enumerate(_ready(records, RULEBOOKS[game].drills))]
    ready.sort(key=lambda each: each[0])  # every game's first drill comes before any second
    return max((drill for _, drill in ready), key=urgency)


def _ready(records: Sequence[ProfileRecord], drills: Sequence[Drill]) -> Iterator[Drill]:
    """Yield a game's drills in order, up to the first that the child has yet to get the hang of."""
    for drill in drills:
        yield drill
        levels = [answer.level for answer in answers_to(records, drill.name)]
        if len(levels) < _ENOUGH_ANSWERS and max(levels[QUESTIONS - 1 :], default=0) < _READY_LEVEL:
            return
