"""One printed design, its look-alikes, and its picture."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from samples.art.motifs import OUTLINES
from samples.art.paint import Colour, pick
from samples.art.twin_it.patterns import FAMILIES, RANDOM_FAMILIES

PALETTE: tuple[Colour, ...] = (
    (34, 112, 238),  # orange
    (60, 205, 250),  # yellow
    (38, 56, 92),  # brown
    (176, 116, 28),  # blue
    (214, 236, 246),  # cream
)
TWISTS = ("swapped inks", "one repeat more", "mirrored", "one detail changed")
_DRAWN_PX = 256
_DETAIL_SHARE = (0.012, 0.06)  # of the face: smaller is unfair across a table, larger is no longer a detail


@dataclass(frozen=True)
class Design:
    """The recipe of one pattern, from which it is drawn at any size."""

    family: str
    seed: int
    repeats: int
    inks: tuple[Colour, ...]
    mirrored: bool = False
    detail_seed: int | None = None

    def draw(self, side_px: int = 128) -> np.ndarray:
        drawn_px = max(_DRAWN_PX, side_px * 2)
        x, y = np.meshgrid(*[(np.arange(drawn_px, dtype=np.float32) + 0.5) / drawn_px] * 2)
        family = (FAMILIES | RANDOM_FAMILIES)[self.family]
        inks = family(np.random.default_rng(self.seed), x, y, self.repeats).astype(np.uint8)
        if self.detail_seed is not None:
            change_detail(np.random.default_rng(self.detail_seed), inks)
        picture = np.array(self.inks, np.uint8).take(inks[:, ::-1] if self.mirrored else inks, axis=0)
        return cv2.resize(picture, (side_px, side_px), interpolation=cv2.INTER_AREA)


def random_design(rng: Generator, families: Iterable[str], palette: Sequence[Colour] = PALETTE) -> Design:
    inks = tuple(palette[i] for i in rng.permutation(len(palette))[:4])
    return Design(pick(rng, list(families)), int(rng.integers(1 << 31)), int(rng.integers(2, 7)), inks)


def look_alike(rng: Generator, design: Design, twist: str) -> Design:
    """The design with one of `TWISTS`. A symmetrical design may come out the same: see `tell_apart`."""
    if twist == "swapped inks":
        inks = list(design.inks)
        first = int(rng.integers(2))
        inks[first], inks[first + 1] = inks[first + 1], inks[first]
        return replace(design, inks=tuple(inks))
    if twist == "one repeat more":
        return replace(design, repeats=design.repeats + 1)
    if twist == "mirrored":
        return replace(design, mirrored=not design.mirrored)
    if twist == "one detail changed":
        return replace(design, detail_seed=int(rng.integers(1 << 31)))
    raise ValueError(f"no twist {twist!r}; choose from {', '.join(TWISTS)}")


def tell_apart(face: np.ndarray, others: Iterable[np.ndarray], *, side_px: int = 16, levels: int = 40) -> bool:
    """Whether a player could tell this face from each of the others, however they are turned.

    That is taken to be when their thumbnails, `side_px` wide, differ somewhere by so many `levels`.
    """

    def thumbnail(picture: np.ndarray) -> np.ndarray:
        return cv2.resize(picture, (side_px, side_px), interpolation=cv2.INTER_AREA).astype(np.int16)

    small = thumbnail(face)
    turns = np.stack([np.rot90(small, turn) for turn in range(4)])
    return all(abs(turns - thumbnail(other)).max(axis=(1, 2, 3)).min() >= levels for other in others)


def change_detail(rng: Generator, inks: np.ndarray) -> None:
    """Print one small piece in another ink or, where the pattern has no small piece, add a motif."""
    side = len(inks)
    for _ in range(8):
        x, y = (int(share * side) for share in rng.uniform(0.15, 0.85, 2))
        other_ink = (int(inks[y, x]) + int(rng.integers(1, 4))) % 4
        changed = inks.copy()
        area = cv2.floodFill(changed, None, (x, y), (other_ink,))[0]
        if _DETAIL_SHARE[0] < area / inks.size < _DETAIL_SHARE[1]:
            inks[:] = changed
            return
    motif = pick(rng, OUTLINES) * side * rng.uniform(0.09, 0.14) + (x, y)
    rarest_ink = int(np.bincount(inks.ravel(), minlength=4).argmin())
    cv2.fillPoly(inks, [motif.astype(np.int32)], (rarest_ink,))
