"""Finds the one card in each picture of a folder: a photo of it, or a picture that is cropped to it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tabletop.decks.deck import DeckError
from tabletop.eyes import shipped_reader
from vision import quads
from vision.detection.edges import FULL_SUPPORT
from vision.detection.pyramid import build_pyramid
from vision.naming.bands import with_bands
from vision.naming.portraits import portrait, whole

_LITTER = ("thumbs.db", "desktop.ini")
_SURE = 0.8  # a detector's score
_FRAMED_SPAN, _FRAMED_SLANT = 0.7, 0.04  # of the picture: an upright outline so large may be a card's own artwork


@dataclass(frozen=True)
class Take:
    """One picture, read both ways."""

    cropped: np.ndarray
    found: np.ndarray | None
    sure: bool = False
    framed: bool = False

    @classmethod
    def of(cls, image: np.ndarray) -> "Take":
        detector, size = shipped_reader().detector, np.array(image.shape[1::-1])
        cropped = portrait(image, whole(image))
        if not (cards := detector.detect(image).cards):
            return cls(cropped, None)

        def prominence(index: int) -> float:
            off_centre = np.linalg.norm(cards[index].quad.mean(axis=0) / size - 0.5)
            return float(cards[index].score ** 2 * quads.width(cards[index].quad) * (1 - off_centre))

        card = cards[max(range(len(cards)), key=prominence)]
        support = detector.refiner.try_out(build_pyramid(image), [card.quad])[0].support
        slant = abs(card.quad - card.quad[[1, 2, 3, 0]]).min(axis=1).max() / quads.width(card.quad)
        framed = slant < _FRAMED_SLANT and (np.ptp(card.quad, axis=0) / size).max() > _FRAMED_SPAN
        return cls(
            cropped,
            portrait(image, with_bands(image, card.quad)),
            card.score > _SURE and support > FULL_SUPPORT,
            bool(framed),
        )

    def pictures(self, *, among_photos: bool) -> list[np.ndarray]:
        """Where it could be either, both are kept: a name may have several pictures."""
        if self.found is None or not (self.sure or among_photos):
            return [self.cropped]
        return [self.found, self.cropped] if self.framed or not among_photos else [self.found]


def labelled_files(folder: Path) -> list[tuple[str, Path]]:
    """`folder/LABEL/*`, without hidden files. Raises `DeckError`."""

    def listing(path: Path) -> list[Path]:
        return sorted(each for each in path.iterdir() if each.name[0] != "." and each.name.lower() not in _LITTER)

    try:
        files = {each.name: listing(each) for each in listing(folder) if each.is_dir() and each.name != "__MACOSX"}
    except OSError as error:
        raise DeckError(f"{error.filename}: it cannot be opened as a folder ({error.strerror})") from error
    if not any(files.values()):
        raise DeckError(f"{folder}: put each card's pictures in a folder of their own, named after the card")
    return [(label, path) for label, paths in files.items() for path in paths]
