"""Answers drills, as a child would."""

from itertools import permutations


def wrong_answer(question):
    answers = permutations([option.id for option in question.options], question.picks)
    return next(each for each in answers if each not in question.accepted)


def latest_round(trainer):
    return list(trainer._seats.values())[-1].round
