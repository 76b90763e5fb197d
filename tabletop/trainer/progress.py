"""What a child's answers add up to: the rating and what is due, and for the parent, the weeks and the mix-ups."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from statistics import mean, median
from typing import Any

from referee.drills.rating import Rating
from referee.games.registry import DRILLS
from tabletop.trainer.profiles import AnswerRecord, DrillPlace, ProfileRecord, RoundRecord

_LATER = 3  # questions before a missed design comes back
_REMEMBERED = 200  # questions after which a miss is forgotten
_CARRIED_OVER = 0.5  # of a level, to a new drill or place; more makes its first questions harder
_WEEKS = 12
_MOST_MIX_UPS = 6
_GAME_OF = {name: game for name, (game, _) in DRILLS.items()}


def answers_to(
    records: Sequence[ProfileRecord], drill: str | None = None, place: DrillPlace | None = None
) -> list[AnswerRecord]:
    """Return them in the order in which they were given, which their times do not tell if the clock was once wrong."""
    answers = (each for each in records if isinstance(each, AnswerRecord))
    return [each for each in answers if drill in (None, each.drill) and place in (None, each.place)]


def rating_of(records: Sequence[ProfileRecord], drill: str, place: DrillPlace) -> Rating:
    """Return a child's rating. A new one starts below their level at the same drill elsewhere, or at the same game."""
    if own := answers_to(records, drill, place):
        return Rating(own[-1].level, own[-1].misses)
    related = answers_to(records, drill) or [
        each for each in answers_to(records) if _GAME_OF.get(each.drill) == _GAME_OF[drill]
    ]
    return Rating(max(related[-1].level * _CARRIED_OVER, Rating.level)) if related else Rating()


def due(answers: Sequence[AnswerRecord]) -> list[str]:
    """Return the designs that were last missed, or given away, a few questions ago or more. Oldest first."""
    last = {each.topic: each for each in answers[-_REMEMBERED:]}
    return [
        each.topic
        for each in answers[-_REMEMBERED:-_LATER]
        if last[each.topic] is each and (not each.right or each.given_away)
    ]


def best_score(records: Sequence[ProfileRecord], drill: str, place: DrillPlace) -> int | None:
    rounds = (each for each in records if isinstance(each, RoundRecord) and (each.drill, each.place) == (drill, place))
    return max((each.score for each in rounds), default=None)


def report(records: Sequence[ProfileRecord], drill: str | None, today: date) -> dict[str, Any]:
    """Return the parent's page as JSON. Programs rely on these fields: add, but never change."""
    answers = answers_to(records, drill)
    weeks = defaultdict(list)
    for each in answers:
        if date.min.year < each.time.year < date.max.year:
            weeks[_monday(each.time.astimezone().date())].append(each)
    last = min(max(weeks, default=today), today)
    mondays = [
        _monday(last) - timedelta(weeks=back) for back in reversed(range(_WEEKS)) if last.toordinal() > 7 * _WEEKS
    ]
    mixed = Counter(
        (_GAME_OF[each.drill], *sorted(each.mixed_up)) for each in answers if each.mixed_up and each.drill in DRILLS
    )
    return {
        "weeks": [_week(monday, weeks.get(monday, [])) for monday in mondays if weeks and monday >= min(weeks)],
        "mix_ups": [
            {"game": game, "designs": designs, "times": times}
            for (game, *designs), times in mixed.most_common(_MOST_MIX_UPS)
        ],
        "answers": Counter(each.drill for each in answers_to(records)),
    }


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _week(monday: date, answers: Sequence[AnswerRecord]) -> dict[str, Any]:
    times_s = [each.ms / 1000 for each in answers if each.right and not each.hints and each.ms is not None]
    own = [each.right for each in answers if not each.given_away]
    return {
        "monday": monday.isoformat(),
        "answers": len(answers),
        "given_away": len(answers) - len(own) if answers else None,
        "right_percent": round(100 * mean(own)) if own else None,
        "median_s": round(median(times_s), 1) if times_s else None,
        "level": round(1 + 9 * mean(each.level for each in answers), 1) if answers else None,
    }
