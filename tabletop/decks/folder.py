"""Finds the one card in each picture of a folder: a photo of it, or a picture that is cropped to it."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

from referee.games.registry import RULEBOOKS
from tabletop.decks.crops import PictureFormat, which_are_crops
from tabletop.decks.deck import DeckError
from tabletop.weights import shipped_reader
from vision.core import quads
from vision.core.photos import PHOTO_SUFFIXES
from vision.detection.edges import FULL_SUPPORT
from vision.detection.pyramid import Pyramid
from vision.recognition.portraits import portrait
from vision.recognition.teachable import teachable_outlines

_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_SURE_SCORE = 0.8  # of the detector; lower takes a crop's artwork for a card in a photo
_FRAMED_SPAN = 0.7  # of the picture: an upright outline so large may be a card's own artwork
_FRAMED_SLANT = 0.04  # of its width: one that slants less is upright


@dataclass(frozen=True)
class FolderPicture:
    """One picture, read both as a crop of a card and as a photo of one."""

    cropped: np.ndarray
    format: PictureFormat
    found: np.ndarray | None
    """The card that was detected in it, if its edges are clear."""
    sure: bool = False
    framed: bool = False
    """Whether that may be only the frame of the card's artwork."""

    @classmethod
    def of(cls, image: np.ndarray) -> "FolderPicture":
        detector = shipped_reader().detector
        size = image.shape[1::-1]
        cropped = portrait(image, quads.whole(size))
        if not (cards := detector.detect(image).cards):
            return cls(cropped, PictureFormat.of(image), None)

        card = max(cards, key=lambda each: each.score**2 * _prominence(each.quad, size))
        outline = teachable_outlines(image, [each.quad for each in cards])[cards.index(card)]
        support = detector.refiner.try_out(Pyramid(image), [card.quad])[0].support
        slant = abs(card.quad - card.quad[[1, 2, 3, 0]]).min(axis=1).max() / quads.width(card.quad)
        framed = slant < _FRAMED_SLANT and (np.ptp(card.quad, axis=0) / size).max() > _FRAMED_SPAN
        return cls(
            cropped,
            PictureFormat.of(image),
            None if outline is None else portrait(image, outline),
            card.score > _SURE_SCORE and support > FULL_SUPPORT,
            bool(framed),
        )


def _prominence(quad: np.ndarray, size: tuple[int, ...]) -> float:
    """Return more for an outline that is larger, and nearer the middle of the picture."""
    return quads.width(quad) * (1 - math.dist(quad.mean(axis=0) / size, (0.5, 0.5)))


def card_pictures(folder: Sequence[FolderPicture]) -> list[list[np.ndarray]]:
    """Return what to teach from each picture of a deck: nothing for a photo with no card, and both where in doubt."""
    sure = [each.found for each in folder if each.sure and each.found is not None]
    photos = 2 * len(sure) > len(folder)
    card_shape = median(card.shape[0] / card.shape[1] for card in sure) if photos else None

    def pictures(each: FolderPicture, is_crop: bool) -> list[np.ndarray]:
        if not is_crop:
            return [] if each.found is None else [each.found]
        if each.found is None or not (each.sure or photos):
            return [each.cropped]
        return [each.found, each.cropped] if each.framed or not photos else [each.found]

    return list(map(pictures, folder, which_are_crops([each.format for each in folder], card_shape)))


@dataclass(frozen=True)
class FolderContents:
    """What a folder holds to teach from."""

    files: list[tuple[str, Path]]
    """Each with its label."""
    unused: list[tuple[Path, str]]
    """Each with the reason."""


def list_folder(folder: Path) -> FolderContents:
    """List `folder/LABEL/*`, and `folder/LABEL.jpg` where that is a card's name too. Raises `DeckError`."""

    def listing(path: Path) -> list[Path]:
        return sorted(each for each in path.iterdir() if each.name[0] != "." and each.name.lower() not in _SYSTEM_FILES)

    try:
        files = {each.name: listing(each) for each in listing(folder) if each.is_dir() and each.name != "__MACOSX"}
        loose = [each for each in listing(folder) if each.suffix.lower() in PHOTO_SUFFIXES and not each.is_dir()]
    except OSError as error:
        raise DeckError(f"{error.filename}: it cannot be opened as a folder ({error.strerror})") from error
    labels = {label for label, paths in files.items() if paths}
    unused = []
    for path in loose:
        if path.stem in files or game_with_cards({*labels, path.stem}):
            files.setdefault(path.stem, []).append(path)
        else:
            unused.append((path, "it is not named after a card. Put it in a folder that is"))
    if not any(files.values()):
        raise DeckError(f"{folder}: put each card's pictures in a folder of their own, named after the card")
    unused += [(folder / label, "it holds no picture") for label, paths in files.items() if not paths]
    return FolderContents(
        [(unicodedata.normalize("NFC", label), path) for label, paths in files.items() for path in paths], unused
    )


def game_with_cards(labels: set[str]) -> str | None:
    """Return a game that has cards of all these names. Of several, it is the last."""
    books = reversed(RULEBOOKS.values())
    return next((book.name for book in books if book.vocabulary and all(map(book.vocabulary.read, labels))), None)
