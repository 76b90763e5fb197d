"""Simulated MJPEG films of 45 cards, on which arms lay and take cards for a little over half the time."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from samples.art.twin_it.deck import make_deck
from samples.simulator.table.camera import View
from samples.simulator.table.scene import TrueCard
from samples.simulator.twin_it.film import Film
from vision.core import quads

Truth = tuple[TrueCard, ...]
Laid = tuple[int | None, bytes]
"""A true card, by its design and place."""
_SEED = 1000
_SHOWING_S, _SAME_LEVELS = 1.0, 25


@dataclass(frozen=True)
class Recorded:
    path: Path
    rate_hz: int
    truths: list[Truth] = field(default_factory=list)
    """For each frame, the cards that lie still."""
    shown_s: dict[Laid, float] = field(default_factory=dict)
    """When each card that was laid first showed whole, from under the hand."""

    @property
    def seconds(self) -> float:
        return len(self.truths) / self.rate_hz


def laid(card: TrueCard) -> Laid:
    return card.design, card.corners.tobytes()


def write_film(path: Path, images: Iterable[np.ndarray], rate_hz: float) -> Path:
    writer = None
    for image in images:
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate_hz, image.shape[1::-1])
        writer.write(image)
    if writer:
        writer.release()
    return path


def recorded(folder: Path, height: int, rate_hz: int, seconds: int) -> Recorded:
    """It is made once for a folder. In the first second nothing moves."""
    film = Recorded(folder / f"{height}p{rate_hz}-{seconds}s.avi", rate_hz)
    if (notes := film.path.with_suffix(".pickle")).exists():
        kept: Recorded = pickle.loads(notes.read_bytes())
        return kept
    looks: dict[Laid, list[tuple[float, np.ndarray]]] = {}

    def images() -> Iterable[np.ndarray]:
        view = View(height * 16 // 9, height, height / 675, tilt_deg=15)
        for take in islice(Film(_SEED, make_deck(_SEED), view, 45, rate_hz), seconds * rate_hz):
            film.truths.append(take.resting)
            for card in take.resting:
                seen = looks.setdefault(laid(card), [])
                if not seen or 0 < seen[0][0] > take.frame.time_s - _SHOWING_S:
                    seen.append((take.frame.time_s, quads.rectify(take.frame.image, card.corners, 16)))
            yield take.frame.image

    write_film(film.path, images(), rate_hz)
    for card, seen in looks.items():
        film.shown_s[card] = next(t for t, look in seen if cv2.absdiff(look, seen[-1][1]).max() < _SAME_LEVELS)
    notes.write_bytes(pickle.dumps(film))
    return film
