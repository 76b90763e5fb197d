"""Whether a face is one coloured arrow on a plain ground, light or dark, and which way it points."""

from collections.abc import Iterator

import cv2
import numpy as np

from referee.observation.colours import Arrow, Colour
from vision.colours.hues import by_hue
from vision.colours.linear_face import LinearFace, levels
from vision.colours.segmentation import KINDS, OTHER, PAPER
from vision.core import quads
from vision.core.arrays import Colours, Mask, Points, border, largest, size_of

_SIDE_PX = 72
_AREAS = (0.03, 0.6)  # of the face
_MAIN_PART = 0.75  # of all that is printed; the remainder may be lettering
_ONE_INK = 0.85  # likewise; lower takes a front with one large shape for an arrow
_DARK_GROUND = 0.7  # of the brightest level, under which the ground may be dark
_PLAIN = 0.35  # and how much of that it may vary
_SLICES = 20
_LEAST_FIT = 0.82  # overlap with a drawn arrow of its proportions; lower takes other shapes for arrows
_LIGHT_GROUND = 0.5  # of the brightest level, over which the ground may be light
_WIDEST_SHAFT = 0.75  # of the head; higher takes a pointed bar for an arrow


def arrow_on(face: LinearFace, white: Colours) -> Arrow | None:
    """Return the face's arrow, if it is one. `white` is the paper of the cards round it, since a dark card has none."""
    scale = _SIDE_PX / min(face.light.shape[:2])
    colours = cv2.resize(face.light, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    for labels in _labellings(colours, white):
        counts = np.bincount(labels.ravel(), minlength=KINDS)[1:]
        ink = int(counts[:4].argmax())
        if counts[ink] > _ONE_INK * counts.sum() and (shape := _main_part(labels == 1 + ink)) is not None:
            fit, turn = max(((_fit(shape @ turn), turn) for turn in _turns(shape)), key=lambda each: each[0])
            if fit > _LEAST_FIT:
                ends = np.array([(0, 0), turn[:, 0] / size_of(labels) * 20]) + 50
                start, end = quads.mapped(ends, np.linalg.inv(quads.to_square(face.quad, 100)))
                x, y = ((end - start) / np.linalg.norm(end - start)).tolist()
                return Arrow(list(Colour)[ink], (x, y))
    return None


def _labellings(colours: Colours, white: Colours) -> Iterator[np.ndarray]:
    """Yield the ink of each pixel, with the ground as `PAPER`: if that is light, and then if it is dark."""
    margin = np.median(border(colours, 4), axis=0) + 1e-3
    tones = levels(colours / white)
    bright = largest(tones)
    ground = float(np.sqrt((margin / white).max()))
    top = float(np.quantile(bright, 0.98)) + 1e-3
    if ground > _LIGHT_GROUND * top:
        yield by_hue(colours / margin)
    if ground < _DARK_GROUND * top:
        labels = by_hue(colours / white / top**2)
        for printed in (bright > ground + share * (top - ground) for share in (0.5, 0.3)):  # it may be half in shadow
            if np.ptp(np.quantile(tones[~printed], (0.1, 0.85), axis=0), axis=0).max() < _PLAIN * top:
                yield np.where(printed, np.where(labels == PAPER, OTHER, labels), PAPER)


def _main_part(mask: Mask) -> Points | None:
    """(n, 2) points about their middle. Lettering inside it is filled in.

    An arrow is printed across its card's middle. A shape that is not may be the corner of a neighbour.
    """
    outlines, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    part = cv2.fillPoly(np.zeros(mask.shape, np.uint8), [max(outlines, key=cv2.contourArea)], (1,))
    if not _AREAS[0] < part.mean() < _AREAS[1] or part.sum() < _MAIN_PART * mask.sum():
        return None
    points = np.argwhere(part)[:, ::-1]
    middle = np.array(size_of(mask)) / 2
    if not ((points.min(axis=0) < middle) & (middle < points.max(axis=0))).all():
        return None
    return np.asarray(points - points.mean(axis=0))


def _turns(shape: Points) -> list[np.ndarray]:
    """Return the rotations that lay it along the card's sides, and along its own axes."""
    own = np.linalg.eigh(shape.T @ shape)[1]
    headings = [sign * axis for axis in (*np.eye(2), *own.T) for sign in (1, -1)]
    return [np.array([[x, -y], [y, x]]) for x, y in headings]


def _fit(points: Points) -> float:
    """How well points fill an arrow along x: a shaft, and a wider head that comes to a point."""
    along, across = points.T
    edges = np.linspace(along.min() - 0.5, along.max() + 0.5, _SLICES + 1)
    places = np.digitize(along, edges) - 1
    halves = np.zeros(_SLICES)
    np.maximum.at(halves, places, abs(across) + 0.5)
    neck = int(halves.argmax())
    if not 3 < neck < _SLICES - 2 or (shaft := float(np.median(halves[: neck - 1]))) > _WIDEST_SHAFT * halves[neck]:
        return 0
    head_px = edges[-1] - edges[neck]
    reach = np.where(places < neck, shaft, halves[neck] * (edges[-1] - along) / head_px + 1)
    drawn = 2 * shaft * (edges[neck] - edges[0]) + halves[neck] * head_px
    shared = min(float((abs(across) <= reach).sum()), drawn)
    return float(shared / (drawn + len(points) - shared))
