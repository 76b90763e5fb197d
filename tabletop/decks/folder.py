"""Finds the one card in each picture of a folder: a photo of it, or a picture that is cropped to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

from tabletop.decks.crops import PictureFormat, which_are_crops
from tabletop.decks.deck import DeckError
from tabletop.weights import shipped_reader
from vision.core import quads
from vision.detection.edges import FULL_SUPPORT
from vision.detection.pyramid import Pyramid
from vision.recognition.bands import with_bands
from vision.recognition.portraits import portrait

_LITTER = ("thumbs.db", "desktop.ini")
_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".avif", ".heic", ".heif")
_SURE = 0.8  # a detector's score
_FRAMED_SPAN, _FRAMED_SLANT = 0.7, 0.04  # of the picture: an upright outline so large may be a card's own artwork


@dataclass(frozen=True)
class FolderPicture:
    """One picture, read both ways."""

    cropped: np.ndarray
    format: PictureFormat
    found: np.ndarray | None
    sure: bool = False
    framed: bool = False

    @classmethod
    def of(cls, image: np.ndarray) -> "FolderPicture":
        detector, size = shipped_reader().detector, np.array(image.shape[1::-1])
        cropped = portrait(image, quads.whole(image.shape[1::-1]))
        if not (cards := detector.detect(image).cards):
            return cls(cropped, PictureFormat.of(image), None)

        def prominence(index: int) -> float:
            off_centre = np.linalg.norm(cards[index].quad.mean(axis=0) / size - 0.5)
            return float(cards[index].score ** 2 * quads.width(cards[index].quad) * (1 - off_centre))

        card = cards[max(range(len(cards)), key=prominence)]
        support = detector.refiner.try_out(Pyramid(image), [card.quad])[0].support
        slant = abs(card.quad - card.quad[[1, 2, 3, 0]]).min(axis=1).max() / quads.width(card.quad)
        framed = slant < _FRAMED_SLANT and (np.ptp(card.quad, axis=0) / size).max() > _FRAMED_SPAN
        return cls(
            cropped,
            PictureFormat.of(image),
            portrait(image, with_bands(image, card.quad)),
            card.score > _SURE and support > FULL_SUPPORT,
            bool(framed),
        )


def card_pictures(takes: Sequence[FolderPicture]) -> list[list[np.ndarray]]:
    """For each take of one deck, what to teach: nothing for a photo with no card, and both where it could be either."""
    sure = [take.found for take in takes if take.sure and take.found is not None]
    photos = 2 * len(sure) > len(takes)
    card_shape = median(card.shape[0] / card.shape[1] for card in sure) if photos else None

    def pictures(take: FolderPicture, is_crop: bool) -> list[np.ndarray]:
        if not is_crop:
            return [] if take.found is None else [take.found]
        if take.found is None or not (take.sure or photos):
            return [take.cropped]
        return [take.found, take.cropped] if take.framed or not photos else [take.found]

    return list(map(pictures, takes, which_are_crops([take.format for take in takes], card_shape)))


@dataclass(frozen=True)
class FolderContents:
    """What a folder holds to teach from."""

    files: list[tuple[str, Path]]
    """Each with its label."""
    unused: list[tuple[Path, str]]
    """Each with the reason."""


def list_folder(folder: Path, is_card_name: Callable[[set[str], str], bool]) -> FolderContents:
    """`folder/LABEL/*`, and `folder/LABEL.jpg` where that `is_card_name` beside the others. Raises `DeckError`."""

    def listing(path: Path) -> list[Path]:
        return sorted(each for each in path.iterdir() if each.name[0] != "." and each.name.lower() not in _LITTER)

    try:
        files = {each.name: listing(each) for each in listing(folder) if each.is_dir() and each.name != "__MACOSX"}
        loose = [each for each in listing(folder) if each.suffix.lower() in _PICTURES and not each.is_dir()]
    except OSError as error:
        raise DeckError(f"{error.filename}: it cannot be opened as a folder ({error.strerror})") from error
    labels, unused = {label for label, paths in files.items() if paths}, []
    for path in loose:
        if path.stem in files or is_card_name(labels, path.stem):
            files.setdefault(path.stem, []).append(path)
        else:
            unused.append((path, "it is not named after a card. Put it in a folder that is"))
    if not any(files.values()):
        raise DeckError(f"{folder}: put each card's pictures in a folder of their own, named after the card")
    unused += [(folder / label, "it holds no picture") for label, paths in files.items() if not paths]
    return FolderContents([(label, path) for label, paths in files.items() for path in paths], unused)
