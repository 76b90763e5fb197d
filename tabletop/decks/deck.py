"""A deck: pictures of cards, and their names."""

import hashlib
import io
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from referee.core import limits
from referee.core.vocabulary import Vocabulary
from referee.games.registry import RULEBOOKS
from vision.core.photos import decode_photo
from vision.recognition.face_index import LabelledFace
from vision.recognition.portraits import face_of

LONGEST_TEXT = 80
_JPEG = cv2.IMWRITE_JPEG_QUALITY, 95, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444


class DeckError(Exception):
    """A deck cannot be read, written or changed as asked. The message says why."""


@dataclass(frozen=True)
class Picture:
    label: str
    content: bytes
    """A JPEG or PNG of the whole card and nothing else, any way up."""

    @classmethod
    def of(cls, label: str, image: np.ndarray) -> "Picture":
        return cls(label, cv2.imencode(".jpg", image, _JPEG)[1].tobytes())

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:12]

    @property
    def kind(self) -> str:
        return "png" if self.content[1:4] == b"PNG" else "jpeg"

    @cached_property
    def example(self) -> LabelledFace:
        return LabelledFace(self.label, face_of(decode_photo(io.BytesIO(self.content))))


@dataclass(frozen=True)
class Deck:
    """Making one checks it, and raises `DeckError`."""

    name: str
    game: str | None = None
    pictures: tuple[Picture, ...] = ()
    colours: tuple[str, ...] = ()
    """From high to low, for an edition whose colours are not the usual ones."""

    def __post_init__(self) -> None:
        for text in (self.name, *{picture.label for picture in self.pictures}):
            if not text.strip() or len(text) > LONGEST_TEXT:
                raise DeckError(f"a name must have 1 to {LONGEST_TEXT} letters")
            if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
                raise DeckError("a name holds a sign that cannot be shown")
        if len(self.pictures) > limits.DECK_PICTURES:
            raise DeckError(f"a deck can have {limits.DECK_PICTURES:,} pictures at most")
        words = [colour for colour in set(self.colours) if colour.isalpha() and colour == colour.lower()]
        if self.colours and not 3 <= len(words) == len(self.colours) <= 9:
            raise DeckError("the colours must be 3 to 9 different words")
        vocabulary = self.vocabulary
        for picture in self.pictures:
            if vocabulary and not vocabulary.read(picture.label):
                title = RULEBOOKS[self.game or ""].title
                raise DeckError(f'{title} has no card "{picture.label}". Its names are like {vocabulary.examples}')

    @cached_property
    def vocabulary(self) -> Vocabulary | None:
        book = RULEBOOKS.get(self.game or "")
        return book.vocabulary.with_colours(self.colours) if book and book.vocabulary else None

    def spelt(self, label: str) -> str:
        """As the game's rules spell it, if they know it."""
        return (self.vocabulary and self.vocabulary.read(label)) or label.strip()

    def for_game(self, game: str) -> "Deck":
        """With its names spelt as the game's rules spell them."""
        if self.game not in (None, game):
            raise DeckError(f'it is a deck for "{self.game}", not for "{game}"')
        deck = replace(self, game=game)
        spelt = (
            p if deck.spelt(p.label) == p.label else Picture(deck.spelt(p.label), p.content) for p in deck.pictures
        )
        return replace(deck, pictures=tuple(spelt))

    def with_pictures(self, *pictures: Picture) -> "Deck":
        """One that it has already takes its new name."""
        return replace(self, pictures=tuple({each.id: each for each in (*self.pictures, *pictures)}.values()))
