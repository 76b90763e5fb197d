"""A guided first game."""

from collections.abc import Mapping

from referee.core.coaching import Step
from referee.core.game import Game


def coach(game: Game, made: Mapping[str, int]) -> list[Step]:
    first, second, *_ = game.players * 2
    won = sum(game.scores.values())
    return [
        Step("Share the cards out, so that everyone has a pile of the same size."),
        Step(f"{first}, flip your top card away from you, onto the table.", made["flip"] >= 1),
        Step(f"Now {second} flips one. Look at the table, and at the tops of the piles.", made["flip"] >= 2),
        Step("Take turns. When you see two cards that are just the same, slap one hand on each!", won >= 1),
        Step("Those twins are one set. Lay them side by side in front of you."),
        Step("Careful! Some cards only look alike. A wrong slap costs you a pair."),
        Step("A third twin of a won pair steals it: slap the pair and the card. Now find the next set.", won >= 2),
        Step("You know it all! Play on, until somebody has enough sets.", game.outcome is not None),
    ]
