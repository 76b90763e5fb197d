"""Answers drills, as a child would."""

from itertools import permutations


def wrong_answer(question):
    answers = permutations(question.option_by_id, len(question.answer))
    return next(each for each in answers if each not in question.accepted)


def picking(current, option_ids):
    """Return the round once these have been picked."""
    for option_id in option_ids:
        current = current.pick(option_id)
    return current


def latest_round(trainer):
    return trainer.round(list(trainer._live)[-1])
