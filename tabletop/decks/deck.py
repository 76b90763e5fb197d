"""A deck: pictures of cards, and their names."""

import hashlib
import io
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from referee.core import limits
from referee.core.messages import Message, verbatim
from referee.core.vocabulary import Vocabulary
from referee.games.registry import RULEBOOKS
from vision.core.photos import decode_photo
from vision.recognition.appearance import CardAppearance
from vision.recognition.face_index import LabelledFace
from vision.recognition.portraits import face_of

LONGEST_TEXT = 80
_JPEG = cv2.IMWRITE_JPEG_QUALITY, 95, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444


class DeckError(Exception):
    """A deck cannot be read, written or changed as asked. The message says why."""


@dataclass(frozen=True)
class DeckPicture:
    """One picture of a card, with the card's name."""

    label: str
    content: bytes
    """A JPEG or PNG of the whole card and nothing else, any way up."""

    @classmethod
    def of(cls, label: str, image: np.ndarray) -> "DeckPicture":
        return cls(label, cv2.imencode(".jpg", image, _JPEG)[1].tobytes())

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:12]

    @property
    def kind(self) -> str:
        return "png" if self.content[1:4] == b"PNG" else "jpeg"

    @cached_property
    def example(self) -> LabelledFace:
        return LabelledFace(self.label, face_of(self.image()))

    @cached_property
    def appearance(self) -> CardAppearance:
        return CardAppearance.of(self.image())

    def called(self, label: str) -> "DeckPicture":
        """Return it by that name. If that is its own, it keeps what has been worked out of it."""
        return self if label == self.label else DeckPicture(label, self.content)

    def image(self) -> np.ndarray:
        return decode_photo(io.BytesIO(self.content))


@dataclass(frozen=True)
class Deck:
    """Some named pictures of cards. Making one checks it, and raises `DeckError`."""

    name: str
    game: str | None = None
    pictures: tuple[DeckPicture, ...] = ()
    colours: tuple[str, ...] = ()
    """From high to low, for an edition whose colours are not the usual ones."""

    def __post_init__(self) -> None:
        _check_text(self.name)
        if len(self.pictures) > limits.DECK_PICTURES:
            raise DeckError(Message("a deck can have {most:,} pictures at most", most=limits.DECK_PICTURES))
        words = [colour for colour in set(self.colours) if colour.isalpha() and colour == colour.lower()]
        if self.colours and not 3 <= len(words) == len(self.colours) <= 9:
            raise DeckError(Message("the colours must be 3 to 9 different words"))
        self.check_labels([picture.label for picture in self.pictures])

    def check_labels(self, labels: list[str]) -> None:
        """Raise `DeckError` unless its cards may have these names."""
        for label in labels:
            _check_text(label)
            if (vocabulary := self.vocabulary) and not vocabulary.read(label):
                raise DeckError(
                    Message(
                        '{game} has no card "{label}". Its names are like {examples}',
                        game=RULEBOOKS[self.game or ""].title,
                        label=label,
                        examples=vocabulary.examples,
                    )
                )

    @cached_property
    def vocabulary(self) -> Vocabulary | None:
        book = RULEBOOKS.get(self.game or "")
        return book.vocabulary.with_colours(self.colours) if book and book.vocabulary else None

    @property
    def is_blank(self) -> bool:
        """Whether it says nothing of any cards, as when teaching was begun and left."""
        return not (self.pictures or self.colours)

    @property
    def is_whole(self) -> bool:
        """Whether it has about as many names as a box of its game."""
        return bool(self.vocabulary and self.vocabulary.is_whole({self.spelt(each.label) for each in self.pictures}))

    def spelt(self, label: str) -> str:
        """Return a name as the game's rules spell it, if they know it."""
        return (self.vocabulary and self.vocabulary.read(label)) or label.strip()

    def for_game(self, game: str) -> "Deck":
        """Return the deck with its names spelt as the game's rules spell them."""
        if self.game not in (None, game):
            raise DeckError(Message('it is a deck for "{own}", not for "{game}"', own=self.game, game=game))
        deck = replace(self, game=game)
        return replace(deck, pictures=tuple(each.called(deck.spelt(each.label)) for each in deck.pictures))

    @property
    def title(self) -> Message:
        """Its name, which is translated for as long as it is the usual one."""
        usual = usual_name(self.game) if self.game in RULEBOOKS else None
        return usual if usual and str(usual) == self.name else verbatim(self.name)

    def with_pictures(self, *pictures: DeckPicture) -> "Deck":
        """Return the deck with these too. One that it has already takes its new name."""
        return replace(self, pictures=tuple({each.id: each for each in (*self.pictures, *pictures)}.values()))


def usual_name(game: str) -> Message:
    """Return what a new deck of a game is called. It is stored in English."""
    return Message("My {game}", game=RULEBOOKS[game].title)


def _check_text(text: str) -> None:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise DeckError(Message("a name must have 1 to {most} letters", most=LONGEST_TEXT))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise DeckError(Message("a name holds a sign that cannot be shown"))
