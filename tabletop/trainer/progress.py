"""What a child's answers add up to: the rating and what is due, and for the parent, the weeks and the mix-ups."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from statistics import mean, median
from typing import Any

from referee.drills.hints import STEPS
from referee.drills.rating import Rating
from referee.games.registry import DRILLS
from tabletop.trainer.profiles import AnswerRecord, Place, ProfileRecord, RoundRecord

_LATER = 3  # questions before a missed design comes back
_REMEMBERED = 200
_WEEKS, _MOST_MIX_UPS = 12, 6


def answers_to(
    records: Sequence[ProfileRecord], drill: str | None = None, place: Place | None = None
) -> list[AnswerRecord]:
    """In the order in which they were given, which their times do not tell if the clock was once wrong."""
    answers = (each for each in records if isinstance(each, AnswerRecord))
    return [each for each in answers if drill in (None, each.drill) and place in (None, each.place)]


def rating_of(records: Sequence[ProfileRecord], drill: str, place: Place) -> Rating:
    """One that is new starts below the child's level at the same drill elsewhere, or at the same game."""
    if own := answers_to(records, drill, place):
        return Rating(own[-1].level, own[-1].misses)
    kin = [each for each in answers_to(records) if each.drill in DRILLS and DRILLS[each.drill][0] == DRILLS[drill][0]]
    return Rating(max((answers_to(records, drill) or kin)[-1].level / 2, Rating().level)) if kin else Rating()


def due(answers: Sequence[AnswerRecord]) -> list[str]:
    """The designs that were last missed, or needed the whole hint, a few questions ago or more. Oldest first."""
    last = {each.topic: (age, each) for age, each in reversed(list(enumerate(reversed(answers[-_REMEMBERED:]))))}
    missed = [
        (age, topic) for topic, (age, each) in last.items() if age >= _LATER and (not each.right or each.hints >= STEPS)
    ]
    return [topic for _, topic in sorted(missed, reverse=True)]


def best_score(records: Sequence[ProfileRecord], drill: str, place: Place) -> int | None:
    rounds = (each for each in records if isinstance(each, RoundRecord) and (each.drill, each.place) == (drill, place))
    return max((each.score for each in rounds), default=None)


def report(records: Sequence[ProfileRecord], drill: str | None, today: date) -> dict[str, Any]:
    """Programs rely on these fields: add, but never change."""
    answers, weeks = answers_to(records, drill), defaultdict[date, list[AnswerRecord]](list)
    for each in answers:
        if date.min.year < each.time.year < date.max.year:
            weeks[_monday(each.time.astimezone().date())].append(each)
    last = min(max(weeks, default=today), today)
    mondays = [
        _monday(last) - timedelta(weeks=back) for back in reversed(range(_WEEKS)) if last.toordinal() > 7 * _WEEKS
    ]
    mixed = Counter((DRILLS[a.drill][0], *sorted(a.mixed_up)) for a in answers if a.mixed_up and a.drill in DRILLS)
    return {
        "weeks": [_week(monday, weeks.get(monday, [])) for monday in mondays if weeks and monday >= min(weeks)],
        "mix_ups": [
            {"game": game, "designs": designs, "times": times}
            for (game, *designs), times in mixed.most_common(_MOST_MIX_UPS)
        ],
        "answers": dict(Counter(each.drill for each in answers_to(records))),
    }


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _week(monday: date, answers: Sequence[AnswerRecord]) -> dict[str, Any]:
    times_s = [each.ms / 1000 for each in answers if each.right and not each.hints and each.ms is not None]
    return {
        "monday": monday.isoformat(),
        "answers": len(answers),
        "right_percent": round(100 * mean(each.right for each in answers)) if answers else None,
        "median_s": round(median(times_s), 1) if times_s else None,
        "level": round(1 + 9 * mean(each.level for each in answers), 1) if answers else None,
    }
