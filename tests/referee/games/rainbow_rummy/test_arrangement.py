import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from referee.games.rainbow_rummy.arrangement import best_runs
from referee.games.rainbow_rummy.cards import USUAL_COLOURS, WAYS, Collection, Direction, RainbowCard


def points(held, colours=USUAL_COLOURS):
    """After checking that the runs are lawful, and made of these cards."""
    runs = best_runs(held, colours)
    laid = Counter(card for run in runs for card in run.cards)
    assert laid <= Counter([*held.cards, *[None] * held.brushes])
    for run in runs:
        assert len(run.colours) >= 3
        assert " ".join(run.colours) in " ".join(colours)
        real = [(card, colour) for card, colour in zip(run.cards, run.colours, strict=True) if card]
        assert all(card.colour == colour and card.serves(run.direction) for card, colour in real)
        assert run.points == sum(card.number for card, _ in real) + 5 * (run.colours == colours)
    return sum(run.points for run in runs)


def brute_force(held, colours):
    """Lay every possible run, and then the best of what is left."""

    @cache
    def best(left, brushes):
        totals = [0]
        for way, start, end in product(WAYS, range(len(colours)), range(len(colours) + 1)):
            fits = [[i for i in left if held.cards[i].colour == c and held.cards[i].serves(way)] for c in colours]
            for run in product(*([*each, None] for each in fits[start:end])) if end - start >= 3 else ():
                if run.count(None) <= brushes:
                    score = sum(held.cards[i].number for i in run if i is not None) + 5 * (len(run) == len(colours))
                    totals.append(score + best(left - set(run), brushes - run.count(None)))
        return max(totals)

    return best(frozenset(range(len(held.cards))), held.brushes)


def any_hand(rng, size, brushes, colours):
    cards = (RainbowCard(rng.choice(colours), rng.randrange(5), rng.choice(list(Direction))) for _ in range(size))
    return Collection(tuple(cards), brushes)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("red 1, orange 4, yellow 2", 7),
        ("red 1, brush, yellow 2", 3),
        ("red 4, orange 4", 0),
        ("red 1, orange 2, yellow 0, green 3, blue 1, indigo 1, violet 1", 14),
        ("red 4, orange 4 down, yellow 4", 0),
        ("red 4, orange 4, brush", 8),
        ("indigo 4, violet 4, red 4", 0),
        ("red 4, orange 4, green 4", 0),
        ("red 1, orange 1, yellow 1 both, green 4 down, blue 4 down", 9),
        ("red 2, orange 2, yellow 0, yellow 0, green 2, blue 2, orange 3, red 3", 14),
    ],
)
def test_r9_worked_examples(hand, expected):
    labels = [label if label.count(" ") != 1 else f"{label} across" for label in hand.split(", ")]
    cards = tuple(RainbowCard.labelled(label, USUAL_COLOURS) for label in labels if label != "brush")
    assert points(Collection(cards, labels.count("brush"))) == expected


@pytest.mark.parametrize("seed", range(6))
def test_r9_the_best_arrangement_equals_brute_force(seed):
    rng = random.Random(seed)
    for _ in range(40):
        colours = USUAL_COLOURS[: rng.choice((4, 5, 7, 7))]
        held = any_hand(rng, rng.randint(2, 11), rng.randint(0, 3), colours)
        assert points(held, colours) == brute_force(held, colours), held


def test_r9_a_whole_deck_is_laid_out_lawfully_whatever_its_order():
    rng = random.Random(0)
    for brushes in (0, 2, 5, 9, 20):
        held = any_hand(rng, 54 - brushes, brushes, USUAL_COLOURS)
        fewer = points(Collection(held.cards[1:], brushes))
        assert points(held) == points(Collection(held.cards[::-1], brushes), USUAL_COLOURS[::-1]) >= fewer > 0
