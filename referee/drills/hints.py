"""Hints in three steps: the area, one card, the answer."""

import math
from dataclasses import dataclass

from referee.drills.drill import Option, Question

STEPS = 3


@dataclass(frozen=True)
class Help:
    say: str
    area: tuple[str, ...]
    """The options that are still worth a look."""
    shown: tuple[str, ...] = ()
    """Those that are pointed at."""


def help_with(question: Question, step: int) -> Help:
    """From 1. Each keeps a right answer within its area."""
    answer, area = question.answer, _area(question)
    if step == 1:
        return Help(f"{question.tip} Look here." if len(area) < len(question.options) else question.tip, area)
    if step == 2 and len(answer) > 1:
        return Help("Begin with this one.", area, answer[:1])
    wrong = [each for each in area if (each,) not in question.accepted]
    if step == 2 and wrong:
        return Help("I took a wrong one away.", tuple(each for each in area if each != wrong[0]))
    return Help("Here they are." if len(answer) > 1 else "This is the one.", answer, answer)


def _area(question: Question) -> tuple[str, ...]:
    """The answer and about half of the others: those nearest to it and to the middle, so that it is not the centre."""
    places = {each.id: _place(each, index) for index, each in enumerate(question.options)}
    middle = [sum(place[axis] for place in places.values()) / len(places) for axis in (0, 1)]
    anchors = [[(a + 2 * b) / 3 for a, b in zip(middle, places[each], strict=True)] for each in question.answer]
    others = [each for each in places if each not in question.answer]
    others.sort(key=lambda each: min(math.dist(places[each], anchor) for anchor in anchors))
    kept = {*question.answer, *others[: max(len(others) // 2, min(len(others), 2))]}
    return tuple(each for each in places if each in kept)


def _place(option: Option, index: int) -> tuple[float, float]:
    return option.card.at if option.card and option.card.at else (index, 0)
