"""Measures each face's share of the four inks."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.observation.colours import Colour, Measure, Share
from referee.observation.layout import Doubt
from vision.colours.arrows import arrow_on
from vision.colours.backs import is_back
from vision.colours.linear_face import LinearFace, levels
from vision.colours.palette import Palette, by_hue, palettes
from vision.colours.pictures import MeasuredPictures
from vision.colours.uncertainty import errors, shared_errors
from vision.colours.unmixing import InkCoverage, separate

_LEAST_INK_PERCENT = 2  # with less, an ink does not show
_MOST_MISFIT = 0.05  # higher takes other things on the table for cards
_NO_FIT = 0.1  # from this misfit a card's own palette is doubted; lower unmixes more faces twice
_MOST_FOREIGN = 0.06  # the same, for a card that is cut off
_SKETCH_CELLS = (3, 4)
_CUT_OFF = 0.6  # with less of it in view, its outline is a guess


def measure(
    faces: Sequence[LinearFace],
    slacks: Sequence[float],
    guesses: int = 0,
    pictures: MeasuredPictures | None = None,
    others: Sequence[LinearFace] = (),
) -> list[Measure | None]:
    """Return each face's measure. The last few may be `guesses`: None unless they show the others' paper and inks.

    The `others` on the table help to show those, and are not measured.
    """
    sure = len(faces) - guesses
    if not (faces and (cards := [*faces[:sure], *others])):
        return [None] * guesses
    known = palettes(cards)
    middles = np.array([card.quad.mean(axis=0) for card in cards])
    found = [known[np.linalg.norm(middles - face.quad.mean(axis=0), axis=1).argmin()] for face in faces]
    pictures = pictures or MeasuredPictures()
    return [
        _measure(*each, pictures, guess=index >= sure)
        for index, each in enumerate(zip(faces, found, slacks, strict=True))
    ]


def _measure(
    face: LinearFace, palette: Palette, slack: float, pictures: MeasuredPictures, *, guess: bool
) -> Measure | None:
    arrow = arrow_on(face, palette.around)
    if guess and not (arrow or _shows_inks(face, palette)):  # most are bare table, which is not worth unmixing
        return None
    palette, parts = _best_fit(face, palette)
    seen = face.seen.ravel().astype(np.float32)
    percents = (100 * seen @ parts.cover.reshape(-1, 5)[:, 1:] / max(seen.sum(), 1)).clip(0, 100)
    if guess and not (arrow or _is_printed(parts, percents, cut_off=bool(seen.mean() < _CUT_OFF))):
        return None
    errors_percent, doubt = errors(face, palette, parts, percents, slack)
    if not arrow and is_back(face, palette, parts):  # it says nothing of the front's shares
        errors_percent = np.full(4, 100.0)
        doubt = Doubt.BACK
    figures = np.c_[percents, errors_percent, shared_errors(percents)].astype(float).round(2).tolist()
    shares = {colour: Share(*each) for colour, each in zip(Colour, figures, strict=True)}
    picture = cv2.convertScaleAbs(levels(face.light / palette.white), alpha=245)
    cover = (parts.cover[..., 1:] * 255).astype(np.uint8)
    if picture.shape[0] < picture.shape[1]:
        picture = np.rot90(picture).copy()
        cover = np.rot90(cover).copy()
    sketch = cv2.resize(cover, _SKETCH_CELLS, interpolation=cv2.INTER_AREA).reshape(-1, 4) / 2.55
    return Measure(shares, doubt, arrow, tuple(map(tuple, sketch.tolist())), picture_key=pictures.add(picture, cover))


def _shows_inks(face: LinearFace, palette: Palette) -> bool:
    """Return whether a face has the hues of two inks or more."""
    some = np.s_[::2, ::2]
    labels = by_hue(face.light[some] / palette.white)[face.seen[some]]
    return bool((100 * np.bincount(labels)[1:] > _LEAST_INK_PERCENT * labels.size).sum() > 1)


def _best_fit(face: LinearFace, palette: Palette) -> tuple[Palette, InkCoverage]:
    """Unmix a face by its own palette, or by its neighbours' if only theirs explains it."""
    parts = separate(face, palette)
    if parts.misfit.mean() > _NO_FIT:
        theirs = palette.as_neighbours()
        if (again := separate(face, theirs)).misfit.mean() < _MOST_MISFIT:
            return theirs, again
    return palette, parts


def _is_printed(parts: InkCoverage, percents: np.ndarray, *, cut_off: bool) -> bool:
    """Return whether it is made of the inks. A card that is cut off has no true outline, so some table may show."""
    inks = int((percents > _LEAST_INK_PERCENT).sum())
    return inks > 2 and bool(parts.foreign < _MOST_FOREIGN if cut_off else parts.misfit.mean() < _MOST_MISFIT)
