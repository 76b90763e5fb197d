"""Hints in three steps: the area, one card, the answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import fmean

from referee.core.messages import Message, sentences
from referee.drills.drill import DrillQuestion

HINT_STEPS = 3


@dataclass(frozen=True)
class DrillHint:
    """What one step of a hint says, and which options it points at."""

    say: Message
    area: Sequence[str]
    """The options that are still worth a look."""
    shown: Sequence[str] = ()


def hint_for(question: DrillQuestion, step: int) -> DrillHint:
    """Return a step of the hint, counted from 1. Each keeps a right answer within its area."""
    answer = question.answer
    area = _area(question)
    if step == 1:
        narrowed = Message("Look here.") if len(area) < len(question.options) else None
        return DrillHint(sentences(question.tip, narrowed), area)
    if step == 2 and len(answer) > 1:
        return DrillHint(Message("Begin with this one."), area, answer[:1])
    wrong = [each for each in area if (each,) not in question.accepted]
    if step == 2 and wrong:
        area.remove(wrong[0])
        return DrillHint(Message("I took a wrong one away."), area)
    return DrillHint(Message("Here they are.") if len(answer) > 1 else Message("This is the one."), answer, answer)


def next_step(question: DrillQuestion, step: int) -> int:
    """Return the step after this one. A hint that would leave no wrong answer gives it away, so it is the last."""
    hint = hint_for(question, step + 1)
    rest = permutations([each for each in hint.area if each not in hint.shown], len(question.answer) - len(hint.shown))
    return step + 1 if any((*hint.shown, *each) not in question.accepted for each in rest) else HINT_STEPS


def _area(question: DrillQuestion) -> list[str]:
    """Return the answer and half of the others: those nearest to it and to the middle, so that it is not the centre."""
    places = {each.id: each.at or (index, 0) for index, each in enumerate(question.options)}
    middle = [fmean(axis) for axis in zip(*places.values(), strict=True)]
    anchors = [[(a + 2 * b) / 3 for a, b in zip(middle, places[each], strict=True)] for each in question.answer]
    others = [each for each in places if each not in question.answer]
    others.sort(key=lambda each: min(math.dist(places[each], anchor) for anchor in anchors))
    dropped = others[max(len(others) // 2, 2) :]
    return [each for each in places if each not in dropped]
