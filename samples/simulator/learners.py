"""Simulated children. They see what a question shows and how close its judgement is, but not the rating."""

import math
import random

from referee.drills.drill import CardPool, Difficulty, Drill, DrillQuestion
from referee.drills.rating import Rating

SKILLS = {"low": 0.42, "middle": 0.6, "high": 0.78}


def chance(question: DrillQuestion, skill: float, rival_s: float | None) -> float:
    """Return the chance of a right answer, known or guessed. More cards, a finer judgement and haste lower it."""
    haste = sum(0.4 / seconds for seconds in (question.glimpse_s, rival_s) if seconds)
    things = sum(map(len, question.given)) + len(question.options)
    knows = 0.98 / (1 + math.exp((0.5 * question.closeness + 0.14 * math.log2(things + 1) + haste - skill) / 0.08))
    return knows + (1 - knows) * len(question.accepted) / math.perm(len(question.options), len(question.answer))


def practise(drill: Drill, pool: CardPool, skill: float, seed: int, questions: int) -> list[bool]:
    """Whether each answer was right."""
    rng = random.Random(seed)
    rating = Rating()
    results = []
    for _ in range(questions):
        question = drill.ask(pool, Difficulty(rating.next_level(rng), rng))
        assert question
        results.append(rng.random() < chance(question, skill, rating.rival_s if drill.rival else None))
        rating = rating.after(right=results[-1])
    return results
