"""Measures each face's share of the four inks."""

from collections.abc import Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from referee.observation.colours import Arrow, Colour, Measure, Share
from referee.observation.layout import Doubt
from vision.colours.arrows import arrow_on
from vision.colours.backs import is_back
from vision.colours.hues import by_hue, neighbours_white
from vision.colours.linear_face import LinearFace, levels
from vision.colours.palette import Palette, Swatches, common_inks
from vision.colours.pictures import MeasuredPictures
from vision.colours.segmentation import INKS, OTHER, InkSegmenter, Segmentation, only_inks
from vision.colours.uncertainty import errors, shared_errors
from vision.colours.unmixing import unmix
from vision.core.arrays import Colours, Planes

_LEAST_INK = 0.02  # of a face; with less, an ink does not show
_LEAST_INKS = 3  # on a guess; fewer takes wood for a card
_MOST_MISFIT = 0.05  # higher takes other things on the table for cards
_MOST_OTHER = 0.06  # of a face, likewise
_CUT_OFF = 0.6  # with less of it in view, its outline is a guess
_DARK_CARD = 0.25  # of the neighbours' white, in its darkest channel: such a card has no paper to judge inks by
_SKETCH_CELLS = (3, 4)


class ColourMeter:
    """A meter of Illusion's inks. A network tells them apart, and their edges are then unmixed."""

    def __init__(self, weights: Path) -> None:
        self._segmenter = InkSegmenter(weights)
        self._swatches: WeakKeyDictionary[LinearFace, Swatches] = WeakKeyDictionary()
        """A face is asked for them again whenever a neighbour is measured."""

    def measure(
        self,
        faces: Sequence[LinearFace],
        slacks: Sequence[float],
        guesses: int = 0,
        pictures: MeasuredPictures | None = None,
        others: Sequence[LinearFace] = (),
    ) -> list[Measure | None]:
        """Return each face's measure. The last few may be `guesses`: None unless they show the others' paper and inks.

        The `others` on the table help to show those, and are not measured.
        """
        sure = faces[: len(faces) - guesses]
        if not (faces and (cards := [*sure, *others])):
            return [None] * guesses
        pictures = pictures or MeasuredPictures()
        segmented = [self._segmenter.segment(face) for face in sure]
        self._swatches.update((parts.face, Swatches.of(parts)) for parts in segmented)
        whites = neighbours_white(cards)
        papered = (card for card, white in zip(cards, whites, strict=True) if (card.white / white).min() > _DARK_CARD)
        inks = common_inks([*map(self._swatches_of, papered)])
        middles = np.array([card.quad.mean(axis=0) for card in cards])
        measures = []
        for index, (face, slack) in enumerate(zip(faces, slacks, strict=True)):
            nearest = int(np.linalg.norm(middles - face.quad.mean(axis=0), axis=1).argmin())
            arrow = arrow_on(face, whites[nearest])
            is_guess = index >= len(sure)
            found = None
            if arrow or not is_guess or _shows_inks(face, whites[nearest]):  # most guesses are bare table
                parts = self._segmenter.segment(face) if is_guess else segmented[index]
                palette = Palette.of(self._swatches_of(cards[nearest]), inks)
                found = _measure(parts, arrow, palette, slack, pictures, is_guess=is_guess)
            measures.append(found)
        return measures

    def _swatches_of(self, face: LinearFace) -> Swatches:
        if face not in self._swatches:
            self._swatches[face] = Swatches.of(self._segmenter.segment(face))
        return self._swatches[face]


def _measure(
    parts: Segmentation,
    arrow: Arrow | None,
    palette: Palette,
    slack: float,
    pictures: MeasuredPictures,
    *,
    is_guess: bool,
) -> Measure | None:
    """Return a face's measure. A back says nothing of its front's shares, so its errors are as wide as can be."""
    face = parts.face
    if is_guess and not (arrow or _is_printed(parts, palette)):
        return None
    if not arrow and is_back(parts):
        cover = parts.cover
        errors_percent = np.full(4, 100.0)
        doubt: Doubt | None = Doubt.BACK
    else:
        coverage = unmix(parts, palette)
        cover = coverage.cover
        errors_percent, doubt = errors(parts, coverage, slack)
    percents = (100 * face.mean(cover)[INKS]).clip(0, 100)
    figures = np.c_[percents, errors_percent, shared_errors(percents)].astype(float).round(2).tolist()
    shares = {colour: Share(*each) for colour, each in zip(Colour, figures, strict=True)}
    picture, inks = _upright(cv2.convertScaleAbs(levels(face.light / palette.white), alpha=245), cover)
    sketch = cv2.resize(inks, _SKETCH_CELLS, interpolation=cv2.INTER_AREA).reshape(-1, 4) / 2.55
    return Measure(shares, doubt, arrow, tuple(map(tuple, sketch.tolist())), picture_key=pictures.add(picture, inks))


def _upright(picture: np.ndarray, cover: Planes) -> list[np.ndarray]:
    """Return a picture, and its inks' cover as uint8, with the long side down."""
    inks = cv2.convertScaleAbs(only_inks(cover), alpha=255)
    return [np.rot90(each, picture.shape[0] < picture.shape[1]).copy() for each in (picture, inks)]


def _shows_inks(face: LinearFace, white: Colours) -> bool:
    """Return whether a face has the hues of most inks. The network alone would take a mottled table's for them."""
    some = np.s_[::2, ::2]
    labels = by_hue(face.light[some] / white)[face.seen[some]]
    return bool((np.bincount(labels)[INKS] > _LEAST_INK / 2 * labels.size).sum() >= _LEAST_INKS)


def _is_printed(parts: Segmentation, palette: Palette) -> bool:
    """Return whether it is made of the inks. A card that is cut off has no true outline, so some table may show."""
    if (parts.shares[INKS] > _LEAST_INK).sum() < _LEAST_INKS or parts.shares[OTHER] > _MOST_OTHER:
        return False
    return bool(parts.face.seen.mean() < _CUT_OFF or unmix(parts, palette).misfit.mean() < _MOST_MISFIT)
