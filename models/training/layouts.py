"""How training lays cards out: strewn, piled, fanned, in grids with gaps, on zones, and close up."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from models.training import props
from samples.art import paint
from samples.art.paint import log_uniform, pick
from samples.simulator.table import arrange
from samples.simulator.table.camera import View
from samples.simulator.table.things import Thing

Layout = Callable[[Generator, View, Sequence[Thing]], list[Thing]]
_MOST_CARDS = 110


def side_by_side(rng: Generator, view: View, stock: Sequence[Thing]) -> list[Thing]:
    """Lay as many cards as fit whole, up to a handful, often touching."""
    room = (np.array([view.width, view.height]) / view.px_per_mm / stock[0].size_mm / 1.03).astype(int).clip(1)
    columns, rows = min(room[0], pick(rng, (1, 2, 2, 2, 3))), min(room[1], pick(rng, (1, 1, 1, 2)))
    slack_mm = np.array([view.width, view.height]) / view.px_per_mm - np.multiply(stock[0].size_mm, (columns, rows))
    cards = [pick(rng, stock) for _ in range(columns * rows)]
    gap_mm = min(pick(rng, (0.2, rng.uniform(0, 4), rng.uniform(2, 14))), max(slack_mm[0], 0) / columns)
    angle_rad = rng.normal(0, 0.01 + max(slack_mm.min(), 0) / 250)
    shift_mm = rng.uniform(-0.25, 0.25, 2) * slack_mm
    laid = arrange.grid(rng, cards, columns, gap_mm, angle_rad=angle_rad)
    return [card.placed(card.at_mm + shift_mm, card.angle_rad) for card in laid]


def _room(view: View, card: Thing, gap_mm: float = 0) -> np.ndarray:
    """How many cards fit across and down."""
    return np.asarray(np.array([view.width, view.height]) / view.px_per_mm / np.add(card.size_mm, gap_mm))


def _rows(rng: Generator, view: View, stock: Sequence[Thing], gap_mm: float, fill: float) -> list[Thing]:
    columns, rows = (
        np.clip(_room(view, stock[0], gap_mm) * rng.uniform(fill, fill + 0.6, 2), 1, 12).astype(int).tolist()
    )
    angle_rad = pick(rng, (0, np.pi / 2, rng.uniform(0, np.pi))) + rng.normal(0, 0.04)
    cards = [pick(rng, stock) for _ in range(columns * rows)]
    return arrange.grid(rng, cards, columns, gap_mm, untidiness=rng.uniform(0.05, 0.4), angle_rad=angle_rad)


def _grid(rng: Generator, view: View, stock: Sequence[Thing]) -> list[Thing]:
    """Lay rows from which some cards have been taken."""
    laid = _rows(rng, view, stock, pick(rng, (0.3, 1.5, rng.uniform(2, 10), rng.uniform(5, 25))), 0.45)
    taken = pick(rng, (0, 0.1, 0.15, 0.25))
    return [card for card in laid if rng.random() >= taken] or laid


def _full_box(rng: Generator, view: View, stock: Sequence[Thing]) -> list[Thing]:
    """Lay rows in which no table shows but in the seams."""
    return _rows(rng, view, stock, rng.uniform(0, 1.2), 0.9)


def _on_zones(rng: Generator, view: View, stock: Sequence[Thing]) -> list[Thing]:
    zone = props.frame_for(rng, stock[0], zone=True)
    places = _rows(rng, view, stock, rng.uniform(14, 40), 0.7)
    cards = [card.placed(card.at_mm + rng.normal(0, 2, 2), card.angle_rad + rng.normal(0, 0.04)) for card in places]
    zones = [zone.placed(card.at_mm, card.angle_rad) for card in places]
    return zones + ([card for card in cards if rng.random() < 0.5] or cards[:1])


def _fans(rng: Generator, view: View, stock: Sequence[Thing]) -> list[Thing]:
    laid = []
    width_mm, height_mm = stock[0].size_mm
    for _ in range(int(_room(view, stock[0]).prod() / 14) + 1):
        middle = arrange.anywhere(rng, view)
        angle_rad = rng.uniform(0, 7)
        radius_mm = height_mm * log_uniform(rng, 0.9, 8)
        step_rad = width_mm * rng.uniform(0.3, 0.75) / radius_mm * pick(rng, (1, -1))
        count = int(rng.integers(2, 7))
        pivot = middle + paint.rotation(angle_rad) @ (0, radius_mm)
        for turn in angle_rad + (np.arange(count) - count / 2) * step_rad:
            laid.append(pick(rng, stock).placed(pivot - paint.rotation(turn) @ (0, radius_mm), turn))
    return laid


def _strewn(rng: Generator, view: View, stock: Sequence[Thing]) -> list[Thing]:
    count = min(int(_room(view, stock[0]).prod() * log_uniform(rng, 0.07, 0.45)) + 1, _MOST_CARDS)
    most_covered = pick(rng, (0, 0, 0, 0.1, 0.35, 0.55))
    laid: list[Thing] = []
    for top in arrange.scatter(rng, view, [pick(rng, stock) for _ in range(count)], most_covered=most_covered):
        chance = rng.random()
        if chance < 0.06:
            laid += arrange.pile(rng, top, [pick(rng, stock) for _ in range(3)], rng.uniform(2, 18))
        elif chance < 0.35 and most_covered:
            aside_mm = paint.rotation(top.angle_rad) @ (top.size_mm[0] * rng.uniform(0.4, 0.95), rng.normal(0, 6))
            laid += [pick(rng, stock).placed(top.at_mm + aside_mm, top.angle_rad + rng.normal(0, 0.18)), top]
        elif chance > 0.88 and count < 15:
            beside_mm = paint.rotation(top.angle_rad) @ (top.size_mm[0] + rng.exponential(1), rng.normal(0, 2))
            laid += [pick(rng, stock).placed(top.at_mm + beside_mm, top.angle_rad + rng.normal(0, 0.02)), top]
        else:
            laid.append(top)
    return laid


LAYOUTS: tuple[Layout, ...] = (*[_strewn] * 12, *[_grid] * 4, *[_full_box, _on_zones, _fans] * 2)
CROWDED = (_full_box, _fans)
"""In these, cards with patterns to their very edges can hardly be told apart, or from a cloth."""
