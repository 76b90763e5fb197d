"""`tableref.scan`."""

import io
import os
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

from referee.core.game import Illegal
from referee.games.registry import rulebook
from referee.observation.layout import Layout
from tableref.arguments import SetupError
from tabletop.decks.file import read_deck
from tabletop.jobs.scan import SCANS, namer_for
from vision.core.arrays import Picture
from vision.core.photos import PhotoError, convert_photo, decode_photo, read_photo

Photo = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image | np.ndarray
Channels = Literal["bgr", "rgb"]


def scan(
    photo: Photo, deck: str | os.PathLike[str] | None = None, *, game: str | None = None, channels: Channels = "bgr"
) -> Layout:
    """Return the cards in a photo, which are identical, and their labels in a deck file or in our deck for the `game`.

    `photo` is a path, a file's bytes, a Pillow image, or an array of uint8. An array's `channels` are blue first, as in
    OpenCV, unless you say `"rgb"`. For Illusion it returns a `MeasuredLayout`, with the cards' colours and their row.
    For Memory each card is a `SidedCard`, which says whether it is `face_up`.
    Raises `PhotoError`, `DeckError` or `SetupError`.
    """
    if channels not in ("bgr", "rgb"):
        raise SetupError(f'channels must be "bgr" or "rgb", and is {channels!r}.')
    try:
        game = rulebook(game or "twin-it").name
    except Illegal as error:
        raise SetupError(str(error)) from error
    namer = namer_for(game, None if deck is None else read_deck(Path(deck)))
    return SCANS[game](_picture_of(photo, channels), namer).layout


def _picture_of(photo: Photo, channels: Channels) -> Picture:
    if isinstance(photo, bytes | bytearray | memoryview):
        return decode_photo(io.BytesIO(photo))
    if isinstance(photo, np.ndarray):
        return convert_photo(_image_of(photo, channels))
    return convert_photo(photo) if isinstance(photo, Image.Image) else read_photo(Path(photo))


def _image_of(array: np.ndarray, channels: Channels) -> Image.Image:
    """Return an array as Pillow's image, so that grey, transparency and size are treated as they are in a file."""
    if array.dtype != np.uint8 or array.ndim < 2 or array.shape[2:] not in ((), (1,), (3,), (4,)) or not array.size:
        raise PhotoError(
            f"an array must be uint8 of (height, width), with 1, 3 or 4 channels, and is {array.dtype} of {array.shape}"
        )
    depth = np.atleast_3d(array).shape[2]
    if depth == 1:
        return Image.fromarray(array.reshape(array.shape[:2]))
    return Image.fromarray(array[..., [2, 1, 0, 3][:depth]] if channels == "bgr" else array)
