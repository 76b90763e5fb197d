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
CardKey = tuple[int | None, bytes]
"""A true card, by its design and place."""
_SEED = 1000
_SHOWING_S = 1.0  # a card is taken to be clear of its hand by then
_SAME_LEVELS = 25  # of 255, by which a card may differ from its final look and still count as showing


@dataclass(frozen=True)
class SimulatedFilm:
    """A film on the disk, with its truth."""

    path: Path
    rate_hz: int
    truths: list[Truth] = field(default_factory=list)
    """For each frame, the cards that lie still."""
    shown_s: dict[CardKey, float] = field(default_factory=dict)
    """When each card that was laid first showed whole, from under the hand."""

    @property
    def seconds(self) -> float:
        return len(self.truths) / self.rate_hz


def card_key(card: TrueCard) -> CardKey:
    return card.design, card.corners.tobytes()


def write_film(path: Path, images: Iterable[np.ndarray], rate_hz: float) -> Path:
    writer = None
    for image in images:
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate_hz, image.shape[1::-1])
        writer.write(image)
    if writer:
        writer.release()
    return path


def make_film(folder: Path, height: int, rate_hz: int, seconds: int) -> SimulatedFilm:
    """Return a film, which is drawn only once for a folder. In its first second nothing moves."""
    film = SimulatedFilm(folder / f"{height}p{rate_hz}-{seconds}s.avi", rate_hz)
    if (truth_file := film.path.with_suffix(".pickle")).exists():
        kept: SimulatedFilm = pickle.loads(truth_file.read_bytes())
        return kept
    crops: dict[CardKey, list[tuple[float, np.ndarray]]] = {}

    def images() -> Iterable[np.ndarray]:
        view = View(height * 16 // 9, height, height / 675, tilt_deg=15)
        for take in islice(Film(_SEED, make_deck(_SEED), view, 45, rate_hz), seconds * rate_hz):
            film.truths.append(take.resting)
            for card in take.resting:
                seen = crops.setdefault(card_key(card), [])
                if not seen or 0 < seen[0][0] > take.frame.time_s - _SHOWING_S:
                    seen.append((take.frame.time_s, quads.rectify(take.frame.image, card.corners, 16)))
            yield take.frame.image

    write_film(film.path, images(), rate_hz)
    for card, seen in crops.items():
        film.shown_s[card] = next(t for t, crop in seen if cv2.absdiff(crop, seen[-1][1]).max() < _SAME_LEVELS)
    truth_file.write_bytes(pickle.dumps(film))
    return film
