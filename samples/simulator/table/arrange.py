"""Ways to lay cards out."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.simulator.table.camera import View
from samples.simulator.table.things import Thing


def anywhere(rng: Generator, view: View, margin_px: float = 0) -> np.ndarray:
    """A place on the table that the camera sees."""
    point = rng.uniform(margin_px, (view.width - margin_px, view.height - margin_px))
    place: np.ndarray = view.to_table(point[None])[0]
    return place


def scatter(
    rng: Generator,
    view: View,
    cards: Sequence[Thing],
    *,
    most_covered: float = 0,
    margin_px: float = 0,
    among: Sequence[Thing] = (),
) -> list[Thing]:
    """Drop cards at any angle, none covered by more than a share of it. Those that find no room are left out."""
    laid = list(among)
    covered = np.zeros(len(among) + len(cards))
    outlines = [thing.corners_mm.astype(np.float32) for thing in laid]
    for card in cards:
        centres = np.array([thing.at_mm for thing in laid]).reshape(-1, 2)
        reaches = np.array([np.hypot(*thing.size_mm) for thing in laid]) / 2 + np.hypot(*card.size_mm) / 2
        for _ in range(40):
            tried = card.placed(anywhere(rng, view, margin_px), rng.uniform(0, 2 * np.pi))
            outline = tried.corners_mm.astype(np.float32)
            more = np.zeros_like(covered)
            for near in np.flatnonzero(np.linalg.norm(centres - tried.at_mm, axis=1) < reaches):
                more[near] = max(cv2.intersectConvexConvex(outlines[near], outline)[0], 0) / np.prod(card.size_mm)
            if (covered + more).max() <= most_covered:
                laid.append(tried)
                outlines.append(outline)
                covered += more
                break
    return laid[len(among) :]


def grid(
    rng: Generator,
    cards: Sequence[Thing],
    columns: int,
    gap_mm: float,
    *,
    untidiness: float = 0.3,
    angle_rad: float = 0,
) -> list[Thing]:
    """Rows round the table's middle, each card turned any way that fits its place."""
    width, height = cards[0].size_mm
    middle = np.array([columns - 1, (len(cards) - 1) // columns]) / 2
    slack_mm = (gap_mm + 1) * untidiness
    laid = []
    for index, card in enumerate(cards):
        place = (divmod(index, columns)[::-1] - middle) * (width + gap_mm, height + gap_mm)
        turn = rng.integers(4) * (np.pi / 2 if width == height else np.pi) + rng.normal(0, slack_mm / height)
        laid.append(card.placed(paint.rotation(angle_rad) @ (place + rng.normal(0, slack_mm / 2, 2)), angle_rad + turn))
    return laid


def pile(rng: Generator, top: Thing, under: Sequence[Thing], height_mm: float) -> list[Thing]:
    """A slightly untidy pile, from the bottom up, under a card that has its place already."""
    step_mm = height_mm / len(under)
    untidiness = rng.uniform(0.2, 1)
    buried = [
        replace(
            card.placed(top.at_mm + rng.normal(0, untidiness, 2), top.angle_rad + rng.normal(0, 0.04 * untidiness)),
            role="buried card",
            lift_mm=level * step_mm,
            thickness_mm=step_mm,
        )
        for level, card in enumerate(under)
    ]
    return [*buried, replace(top, lift_mm=height_mm)]
